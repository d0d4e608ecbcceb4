package main

import (
	"cmp"

	"github.com/spf13/cobra"

	"settings-ls/analysis"
	"settings-ls/analysis/git"
	"settings-ls/analysis/lint"
	"settings-ls/analysis/parallel"
	"settings-ls/analysis/report"
	"settings-ls/analysis/vfs"
)

func (a *app) checkCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "check [PATH...]",
		Short: "Report what is wrong with settings files",
		Long: "Report what is wrong with settings files.\n\n" +
			"Without a path, every file that applies in this folder is checked, user and managed ones too.\n" +
			"A folder means every settings file under it that git does not ignore.\n" +
			"Skills, commands, agents, MCP files and plugins are checked wherever settings files are.\n" +
			"A file is checked with the other layers as context.",
		Example: "  settings-ls check\n  settings-ls check --fix .\n  settings-ls check --since origin/main .\n  settings-ls check --as user dotfiles/claude.json",
	}
	options := checkOptions{format: formatFlag(cmd, "text", "json", "github", "sarif")}
	flags := cmd.Flags()
	flags.Var(newChoice(&options.failOn, "warning", "error", "warning", "info"), "fail-on", "exit with status 1 from this severity up")
	since := flags.String("since", "", "report and fix only what is new since the merge base of `REV` and HEAD")
	flags.BoolVar(&options.all, "all", false, "show every finding, and fold no repeats")
	flags.BoolVar(&options.fixing.write, "fix", false, "apply the safe fixes; user and managed files only when named")
	flags.BoolVar(&options.fixing.unsafe, "unsafe-fixes", false, "also apply fixes that guess, or grant what was visibly meant")
	flags.BoolVar(&options.fixing.preview, "diff", false, "show the fixes as a diff and write nothing")

	cmd.RunE = func(_ *cobra.Command, paths []string) error {
		options.called = invocationOf(cmd, paths)
		workspace, err := a.workspace()
		if err != nil {
			return err
		}
		workspace.Env.FS = vfs.Glance(a.fs)
		if !flags.Changed("since") {
			return a.check(workspace, paths, options)
		}
		sides, err := a.openSince(*since)
		if err != nil {
			return err
		}
		options.since = workspace.BaselineAt(sides)
		err = a.check(workspace, paths, options)
		return cmp.Or(sides.Close(), err)
	}
	return cmd
}

type checkOptions struct {
	format *string
	failOn string
	all    bool
	fixing fixOptions
	// since is nil unless only new findings count.
	since  *analysis.Baseline
	called report.Invocation
}

func (a *app) check(workspace *analysis.Workspace, paths []string, options checkOptions) error {
	inputs, err := a.inputs(workspace, paths)
	if err != nil {
		return err
	}
	if note := report.UnreadFileNote(workspace.Env); len(paths) == 0 && note != "" {
		a.notef("%s", note)
	}
	var fixErr error
	if options.fixing != (fixOptions{}) {
		var changed bool
		if changed, fixErr = a.fix(workspace, inputs, options.fixing, options.since); options.fixing.preview {
			return fixErr
		}
		if changed {
			reopen(workspace, inputs)
		}
	}
	found := findingsOf(workspace, inputs, *options.format, options.since)
	if err := a.printFindings(found, options); err != nil {
		return err
	}
	if threshold, _ := lint.ParseSeverity(options.failOn); fixErr == nil && found.Reach(threshold) {
		return errFindings
	}
	return fixErr
}

// reopen reads the inputs again, since a fix in one file can change the findings of another.
func reopen(workspace *analysis.Workspace, inputs []input) {
	for i := range inputs {
		if view := workspace.Open(inputs[i].view.Path()); view != nil {
			inputs[i].view = view
		}
	}
}

// maxRulesToCount is the size above which a count of fixes is not worth the time that vetting them takes.
const maxRulesToCount = 1000

// filesPerThread is about as much work as is worth waking a thread for.
const filesPerThread = 4

func findingsOf(workspace *analysis.Workspace, inputs []input, format string, since *analysis.Baseline) report.Findings {
	var found report.Findings
	results := parallel.Map(inputs, len(inputs)/filesPerThread, func(in input) lint.Result { return in.view.Diagnostics() })
	for i, in := range inputs {
		file := report.CheckedFile{View: in.view, Result: results[i], Writable: in.writable}
		if all := len(file.Diagnostics); since != nil && since.Covers(in.view) {
			file.Diagnostics = since.Brought(in.view, file.Diagnostics)
			file.Old = all - len(file.Diagnostics)
		} else if since != nil {
			file.Diagnostics, file.Outside = nil, all
		}
		small := in.view.Document == nil || len(in.view.Document.Rules) <= maxRulesToCount
		if file.Vetted = format == "json" || format == "text" && small && in.writable; file.Vetted {
			file.Diagnostics = workspace.Vet(in.view, file.Diagnostics)
		}
		found = append(found, file)
	}
	return found
}

func (a *app) printFindings(found report.Findings, options checkOptions) error {
	switch *options.format {
	case "json":
		return a.printer().FindingsJSON(found)
	case "sarif":
		return a.printer().FindingsSARIF(found, git.Root(a.fs, a.dir), version)
	case "github":
		a.printer().FindingsGitHub(found, git.Root(a.fs, a.dir))
	default:
		a.printer().FindingsText(found, options.all, options.called)
	}
	return nil
}
