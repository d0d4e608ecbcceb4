package main

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"settings-ls/analysis"
	"settings-ls/analysis/audit"
	"settings-ls/analysis/config"
	"settings-ls/analysis/parallel"
	"settings-ls/analysis/project"
	"settings-ls/analysis/report"
	"settings-ls/analysis/settings"
	"settings-ls/analysis/vfs"
)

func (a *app) auditCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "audit [DIR...]",
		Short: "Show what Claude can do in a project, or in a folder of many",
		Long: "Shows whether Claude can read secrets, send data, force-push and so on: leaky, open, left to auto\n" +
			"mode's classifier, asks or blocked, with a call and the rule responsible. It also shows what runs\n" +
			"on opening the project. A folder means every project under it. Nothing is run.\n" +
			"The exit status does not depend on the states, unless --policy or --close asks for some.",
		Example: "  settings-ls audit\n  settings-ls audit --close read-secrets,force-push\n  settings-ls audit --policy policy.jsonc ~/work",
		ValidArgsFunction: func(*cobra.Command, []string, string) ([]cobra.Completion, cobra.ShellCompDirective) {
			return nil, cobra.ShellCompDirectiveFilterDirs
		},
	}
	format := formatFlag(cmd, "text", "json", "markdown")
	options := auditOptions{start: sessionFlags(cmd)}
	policyFile := cmd.Flags().String("policy", "", "exit with status 1 unless the expectations in `FILE` hold in every project")
	ids := cmd.Flags().StringSlice("close", nil, "write the rules that close these capabilities (`ID,...`) to the project file")
	cmd.Flags().BoolVar(&options.dryRun, "dry-run", false, "with --close, show the rules and write nothing")
	_ = cmd.RegisterFlagCompletionFunc("close", func(*cobra.Command, []string, string) ([]cobra.Completion, cobra.ShellCompDirective) { // the flag exists
		return audit.IDs(), cobra.ShellCompDirectiveNoFileComp
	})

	cmd.RunE = func(_ *cobra.Command, paths []string) error {
		given := cmd.Flags().Changed
		switch {
		case a.as != "":
			return errors.New("--as needs files to name; give audit one with --settings or --managed-dir")
		case options.dryRun && !given("close"):
			return errors.New("--dry-run needs --close; without that, audit writes nothing")
		case *format == "markdown" && given("close"):
			return errors.New("--close shows its changes as text or json")
		}
		workspace, err := a.workspace()
		if err != nil {
			return err
		}
		if !given("close") { // which may create a file
			workspace.Env.FS = vfs.Glance(a.fs)
		} else if options.toClose, err = capabilitiesNamed(*ids); err != nil {
			return err
		}
		if options.everyMode = !given("mode") && !given("surface"); given("policy") {
			if options.policy, err = a.readPolicy(*policyFile); err != nil {
				return fmt.Errorf("--policy %s: %w", *policyFile, vfs.Cause(err))
			}
		}
		dirs, err := a.projects(workspace, paths)
		if err != nil {
			return err
		}
		audits, err := a.auditAll(workspace, dirs, options)
		if len(audits) > 0 {
			err = cmp.Or(a.printAudits(audits, *format), err)
		}
		if err == nil && slices.ContainsFunc(audits, func(one *report.Audit) bool { return one.Fails() || one.StaysOpen() }) {
			return errFindings
		}
		return err
	}
	return cmd
}

type auditOptions struct {
	start   func(*settings.Snapshot) project.Session
	toClose []*audit.Capability
	dryRun  bool
	policy  *audit.Policy
	// everyMode holds each mode that a session can start in to the policy.
	everyMode bool
}

// auditAll audits each project that it can: one that fails does not stop the others.
func (a *app) auditAll(workspace *analysis.Workspace, dirs []string, options auditOptions) (audits report.Audits, err error) {
	step, finish := a.progressLine("Auditing: %d of " + strconv.Itoa(len(dirs)) + " projects")
	defer finish()
	threads := 1 // closing writes, and projects can share a file
	if options.toClose == nil {
		workspace, threads = workspace.With(vfs.NewCache(workspace.Env.FS)), len(dirs) // calls look for the same files again and again
	}
	type outcome struct {
		audit *report.Audit
		err   error
	}
	var failures []string
	for _, done := range parallel.Map(dirs, threads, func(dir string) outcome {
		step()
		one, err := a.audit(workspace.In(dir), options)
		if err == nil && options.policy != nil {
			one.Enforce(options.policy, options.everyMode)
		}
		return outcome{one, err}
	}) {
		if done.err != nil {
			failures = append(failures, done.err.Error())
		} else {
			audits = append(audits, done.audit)
		}
	}
	if failures != nil {
		err = errors.New(strings.Join(slices.Compact(failures), "; "))
	}
	return audits, err
}

func (a *app) audit(workspace *analysis.Workspace, options auditOptions) (*report.Audit, error) {
	snapshot := workspace.Snapshot()
	if err := snapshot.PastLimit(); err != nil {
		return nil, err
	}
	if options.toClose != nil {
		return a.close(workspace, options.start, options.toClose, !options.dryRun)
	}
	return report.NewAudit(options.start(snapshot), a.showSecrets), nil
}

func (a *app) readPolicy(name string) (*audit.Policy, error) {
	path := a.abs(name)
	file := config.Read(a.fs, path, filepath.Dir(path))
	if file == nil {
		return nil, fs.ErrNotExist
	}
	return audit.NewPolicy(file)
}

// projects returns the start folders that audit's arguments stand for, each once.
func (a *app) projects(workspace *analysis.Workspace, paths []string) ([]string, error) {
	if len(paths) == 0 {
		return []string{a.dir}, nil
	}
	var dirs []string
	for _, path := range paths {
		dir := a.abs(path)
		if !vfs.IsDir(a.fs, dir) {
			return nil, fmt.Errorf("%s: no such folder", path)
		}
		if filepath.Base(dir) == settings.FolderName {
			dir = filepath.Dir(dir)
		}
		finder := &analysis.Finder{Workspace: workspace, Skip: a.git.Add}
		if _, err := a.find(finder, vfs.RealPath(a.fs, dir)); err != nil {
			return nil, fmt.Errorf("%s: %w", path, vfs.Cause(err))
		}
		for _, found := range finder.Projects() {
			if !slices.Contains(dirs, found) {
				dirs = append(dirs, found)
			}
		}
	}
	return dirs, nil
}

func (a *app) printAudits(audits report.Audits, format string) error {
	switch {
	case format == "json":
		return a.printer().JSON(map[string]any{"projects": audits})
	case audits[0].Closed != nil:
		a.printer().ClosingsText(audits)
	case format == "markdown":
		a.printer().AuditsMarkdown(audits)
	default:
		a.printer().AuditsText(audits)
	}
	return nil
}
