package main

import (
	"github.com/spf13/cobra"

	"settings-ls/analysis"
	"settings-ls/analysis/lint"
)

func (a *app) checkCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "check [PATH...]",
		Short: "Report what is wrong with settings files",
		Long: "Report what is wrong with settings files.\n\n" +
			"Without a path, every file that applies in this folder is checked, user and managed ones too.\n" +
			"A folder means every settings file under it that git does not ignore.\n" +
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
		inputs, err := a.inputs(workspace, paths)
		if err != nil {
			return err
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
		r := newReport(workspace, inputs, *format)
		if err := a.printReport(r, *format); err != nil {
			return err
		}
		if threshold, _ := lint.ParseSeverity(failOn); fixErr == nil && r.reaches(threshold) {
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

// Findings are those of one run of check.
type findings struct{ files []fileReport }

type fileReport struct {
	input
	lint.Result
	// vetted is set if the fixes have been through the gate, and are not just the checks' claims.
	vetted bool
}

// maxRulesToCount is the size above which a count of fixes is not worth the time that vetting them takes.
const maxRulesToCount = 1000

func newReport(workspace *analysis.Workspace, inputs []input, format string) *findings {
	r := &findings{}
	for _, t := range inputs {
		file := fileReport{input: t, Result: t.view.Diagnostics()}
		small := t.view.Document == nil || len(t.view.Document.Rules) <= maxRulesToCount
		if file.vetted = format == "json" || format == "text" && small && t.writable; file.vetted {
			file.Diagnostics = workspace.Vet(t.view, file.Diagnostics)
		}
		r.files = append(r.files, file)
	}
	return r
}

func (r *findings) diagnostics(yield func(lint.Diagnostic) bool) {
	for _, file := range r.files {
		for _, d := range file.Diagnostics {
			if !yield(d) {
				return
			}
		}
	}
}

func (r *findings) reaches(threshold lint.Severity) bool {
	for d := range r.diagnostics {
		if d.Severity >= threshold {
			return true
		}
	}
	return false
}

func (a *app) printReport(r *findings, format string) error {
	switch format {
	case "json":
		return a.printReportJSON(r)
	case "sarif":
		return a.printSARIF(r)
	case "github":
		a.printGitHub(r)
	default:
		a.printText(r)
	}
	return nil
}
