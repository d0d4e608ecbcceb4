package main

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"settings-ls/analysis"
	"settings-ls/analysis/audit"
	"settings-ls/analysis/config"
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
	start := sessionFlags(cmd)
	policyFile := cmd.Flags().String("policy", "", "exit with status 1 unless the expectations in `FILE` hold in every project")

	cmd.RunE = func(_ *cobra.Command, paths []string) error {
		if a.as != "" {
			return errors.New("--as needs files to name; give audit one with --settings or --managed-dir")
		}
		workspace, err := a.workspace()
		if err != nil {
			return err
		}
		workspace.Env.FS = vfs.Glance(a.fs)
		var policy *audit.Policy
		if cmd.Flags().Changed("policy") {
			if policy, err = a.readPolicy(*policyFile); err != nil {
				return fmt.Errorf("--policy %s: %w", *policyFile, vfs.Cause(err))
			}
		}
		dirs, err := a.projects(workspace, paths)
		if err != nil {
			return err
		}
		audits, failures := report.Audits{}, []string(nil)
		step, finish := a.progressLine("Auditing: %d of " + fmt.Sprint(len(dirs)) + " projects")
		for _, dir := range dirs {
			step()
			snapshot := workspace.In(dir).Snapshot()
			if err := snapshot.PastLimit(); err != nil {
				failures = append(failures, err.Error())
				continue
			}
			session := start(snapshot)
			one := report.NewAudit(session, a.showSecrets)
			if policy != nil {
				sessions := []project.Session{session}
				if !cmd.Flags().Changed("mode") && !cmd.Flags().Changed("surface") {
					sessions = append(sessions, project.StartingSessions(snapshot)[0])
				}
				one.Enforce(policy, sessions)
			}
			audits = append(audits, one)
		}
		finish()
		if len(audits) > 0 {
			if err := a.printAudits(audits, *format); err != nil {
				return err
			}
		}
		switch {
		case failures != nil:
			return errors.New(strings.Join(slices.Compact(failures), "; "))
		case slices.ContainsFunc(audits, (*report.Audit).Fails):
			return errFindings
		}
		return nil
	}
	return cmd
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
	switch format {
	case "json":
		return a.printer().JSON(map[string]any{"projects": audits})
	case "markdown":
		a.printer().AuditsMarkdown(audits)
	default:
		a.printer().AuditsText(audits)
	}
	return nil
}
