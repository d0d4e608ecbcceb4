package main

import (
	"github.com/spf13/cobra"

	"settings-ls/analysis"
	"settings-ls/analysis/git"
	"settings-ls/analysis/lint"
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
		Example: "  settings-ls check\n  settings-ls check --fix .\n  settings-ls check --as user dotfiles/claude.json",
	}
	format := formatFlag(cmd, "text", "json", "github", "sarif")
	var failOn string
	var fixing fixOptions
	cmd.Flags().Var(newChoice(&failOn, "warning", "error", "warning", "info"), "fail-on", "exit with status 1 from this severity up")
	cmd.Flags().BoolVar(&fixing.write, "fix", false, "apply the safe fixes; user and managed files only when named")
	cmd.Flags().BoolVar(&fixing.unsafe, "unsafe-fixes", false, "also apply fixes that guess, or grant what was visibly meant")
	cmd.Flags().BoolVar(&fixing.preview, "diff", false, "show the fixes as a diff and write nothing")

	cmd.RunE = func(_ *cobra.Command, paths []string) error {
		workspace, err := a.workspace()
		if err != nil {
			return err
		}
		workspace.Env.FS = vfs.Glance(a.fs)
		inputs, err := a.inputs(workspace, paths)
		if err != nil {
			return err
		}
		if note := report.UnreadFileNote(workspace.Env); len(paths) == 0 && note != "" {
			a.notef("%s", note)
		}
		var fixErr error
		if fixing != (fixOptions{}) {
			var changed bool
			if changed, fixErr = a.fix(workspace, inputs, fixing); fixing.preview {
				return fixErr
			}
			if changed {
				reopen(workspace, inputs)
			}
		}
		found := findingsOf(workspace, inputs, *format)
		if err := a.printFindings(found, *format); err != nil {
			return err
		}
		if threshold, _ := lint.ParseSeverity(failOn); fixErr == nil && found.Reach(threshold) {
			return errFindings
		}
		return fixErr
	}
	return cmd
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

func findingsOf(workspace *analysis.Workspace, inputs []input, format string) report.Findings {
	var found report.Findings
	for _, t := range inputs {
		file := report.CheckedFile{View: t.view, Result: t.view.Diagnostics(), Writable: t.writable}
		small := t.view.Document == nil || len(t.view.Document.Rules) <= maxRulesToCount
		if file.Vetted = format == "json" || format == "text" && small && t.writable; file.Vetted {
			file.Diagnostics = workspace.Vet(t.view, file.Diagnostics)
		}
		found = append(found, file)
	}
	return found
}

func (a *app) printFindings(found report.Findings, format string) error {
	switch format {
	case "json":
		return a.printer().FindingsJSON(found)
	case "sarif":
		return a.printer().FindingsSARIF(found, git.Root(a.fs, a.dir), version)
	case "github":
		a.printer().FindingsGitHub(found, git.Root(a.fs, a.dir))
	default:
		a.printer().FindingsText(found)
	}
	return nil
}
