package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"settings-ls/analysis"
	"settings-ls/analysis/display"
	"settings-ls/analysis/report"
	"settings-ls/analysis/source"
	"settings-ls/analysis/tidy"
	"settings-ls/analysis/vfs"
)

func (a *app) tidyCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "tidy [FILE...]",
		Short: "Clean up the allow rules that approvals pile up",
		Long: "Clean up the allow rules that \"don't ask again\" piles up: dead, repeated and covered rules,\n" +
			"pieces of shell commands, and one-offs with process IDs, temporary paths or commit messages.\n\n" +
			"It shows each with its reason, and writes nothing without --write. Deny and ask rules are never touched.\n" +
			"Without a file, it takes this project's files; user and managed ones only when named.",
		Example: "  settings-ls tidy\n  settings-ls tidy --write\n  settings-ls tidy --write --merge 'git status'\n  settings-ls tidy ~/.claude/settings.json",
	}
	format := formatFlag(cmd, "text", "json")
	write := cmd.Flags().Bool("write", false, "apply the clean-up")
	merges := cmd.Flags().StringArray("merge", nil, "also take the proposal of one rule for `COMMAND`, which allows more; may be repeated")

	cmd.RunE = func(_ *cobra.Command, paths []string) error {
		workspace, err := a.workspace()
		if err != nil {
			return err
		}
		inputs, err := a.inputs(workspace, paths)
		if err != nil {
			return err
		}
		inputs = slices.DeleteFunc(inputs, func(in input) bool { return !tidy.Applies(in.view) })
		if len(inputs) == 0 && len(paths) > 0 {
			return errors.New("no settings file among these paths")
		}
		plans, failures := a.plans(inputs)
		if err := takeMerges(plans, *merges); err != nil {
			return inOneLine(append(failures, err))
		}
		var files []report.TidiedFile
		for _, plan := range plans {
			if err := a.carryOut(workspace, plan, *write); err != nil {
				failures = append(failures, a.leftAlone(plan.View, err))
			} else {
				files = append(files, report.TidiedFile{Plan: plan, Written: *write && plan.Changes()})
			}
		}
		if *format == "json" {
			failures = append(failures, a.printer().TidyJSON(files))
		} else if len(files) > 0 || failures == nil {
			a.printer().TidyText(files)
		}
		return inOneLine(failures)
	}
	return cmd
}

// plans plans the files that may be written, and says which others have rules to spare.
func (a *app) plans(inputs []input) (plans []*tidy.Plan, failures []error) {
	for _, in := range inputs {
		plan, err := tidy.PlanFor(in.view, in.view.Diagnostics().Diagnostics)
		switch path := a.printer().Path(in.view.Path()); {
		case in.view.Stray != "":
			failures = append(failures, a.leftAlone(in.view, errors.New("it is not where Claude Code looks; to tidy it, add --as LAYER")))
		case in.writable && err != nil:
			failures = append(failures, a.leftAlone(in.view, err))
		case in.writable:
			plans = append(plans, plan)
		case err == nil && len(plan.Removals) > 0:
			a.notef("%s has %s that can go; name that file to tidy it", path, display.Count(len(plan.Removals), "allow rule"))
		}
	}
	return plans, failures
}

func (a *app) leftAlone(view *analysis.View, cause error) error {
	return fmt.Errorf("%s is left alone: %w", a.printer().Path(view.Path()), vfs.Cause(cause))
}

// takeMerges marks the merges that are named by their command or their rule.
func takeMerges(plans []*tidy.Plan, names []string) error {
	for _, name := range names {
		found := false
		for _, plan := range plans {
			for _, merge := range plan.Merges {
				if name = strings.TrimSpace(name); name == merge.Prefix || name == merge.Rule {
					merge.Taken, found = true, true
				}
			}
		}
		if !found {
			return fmt.Errorf("--merge %s: no such rule is proposed; run tidy to see those that are", display.Code(name))
		}
	}
	return nil
}

// carryOut puts a plan through the gate even for a preview, which then shows only what can be written.
func (a *app) carryOut(workspace *analysis.Workspace, plan *tidy.Plan, write bool) error {
	edits, err := plan.Edits(workspace)
	if err != nil || !write || len(edits) == 0 {
		return err
	}
	return a.write(plan.View, source.Apply(plan.View.File().Text, edits))
}
