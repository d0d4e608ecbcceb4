package main

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"settings-ls/analysis/diff"
	"settings-ls/analysis/display"
	"settings-ls/analysis/git"
)

func (a *app) diffCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "diff [REV | A..B | A...B]",
		Short: "Show what changed in effect since a git revision",
		Long: "Compare the repository's settings by effect, loosening first: the working tree with the merge base\n" +
			"of REV (default HEAD) and HEAD, or two revisions as git diff does.\n" +
			"Your user file and ignored local files are left out, so every reviewer sees the same.",
		Example: "  settings-ls diff origin/main --format markdown --fail-on-looser",
		Args:    cobra.MaximumNArgs(1),
	}
	format := formatFlag(cmd, "text", "json", "markdown")
	failOnLooser := cmd.Flags().Bool("fail-on-looser", false, "exit with status 1 if a change loosens, or may")

	cmd.RunE = func(_ *cobra.Command, args []string) error {
		workspace, err := a.workspace()
		if err != nil {
			return err
		}
		if a.as != "" {
			return errors.New(`--as applies to check; give the file a layer under "layers" in settings-ls.jsonc`)
		}
		name := cmp.Or(append(args, "HEAD")...)
		sides, err := git.OpenRange(a.fs, a.dir, name)
		if err != nil {
			return err
		}
		changes, err := workspace.Changes(sides.Before, sides.After, a.showSecrets)
		if err := cmp.Or(sides.Close(), err); err != nil {
			return err
		}
		looser := diff.VerdictOf(changes) != diff.NoLooser
		if *format == "json" {
			err = a.printChangesJSON(name, changes, looser)
		} else {
			a.printChanges(sides.After.Root, sides.Base, changes, *format == "markdown")
		}
		if err == nil && looser && *failOnLooser {
			return errFindings
		}
		return err
	}
	return cmd
}

func (a *app) printChanges(checkout, revision string, changes []diff.Change, markdown bool) {
	quote := func(text string) string { return "`" + text + "`" }
	if markdown {
		quote = display.MarkdownCode
	}
	revision = display.Printable(revision)
	if len(changes) == 0 {
		a.printf("Claude Code settings: no change in effect since %s.\n", quote(revision))
		return
	}
	if markdown {
		a.printf("### Claude Code settings: changes in effect since %s\n\n", quote(revision))
	}
	for i, change := range changes {
		if i == 0 || change.Direction != changes[i-1].Direction {
			title := strings.ToUpper(change.Direction.String()[:1]) + change.Direction.String()[1:]
			if i > 0 {
				a.printf("\n")
			}
			if markdown {
				a.printf("**%s**\n\n", title)
			} else {
				a.printf("%s\n", a.paint([...]string{red, yellow, green}[change.Direction], title))
			}
		}
		place := display.Printable(fmt.Sprintf("%s:%d", fromCheckout(checkout, change.Span.File.Path), change.Span.Line()))
		if change.Removed {
			place = revision + ":" + place
		}
		sentence := change.Describe(quote)
		if change.Unproven {
			sentence += " [cannot be shown harmless]"
		}
		if markdown {
			a.printf("- %s (%s)\n", sentence, quote(place))
		} else {
			a.printf("  %s  %s\n", sentence, a.paint(faint, place))
		}
	}
}

func (a *app) printChangesJSON(revision string, changes []diff.Change, looser bool) error {
	type jsonChange struct {
		Direction string `json:"direction"`
		Unproven  bool   `json:"unproven"`
		Kind      string `json:"kind"`
		Message   string `json:"message"`
		Call      string `json:"call,omitempty"`
		Before    string `json:"before,omitempty"`
		After     string `json:"after,omitempty"`
		File      string `json:"file"`
		Line      int    `json:"line"`
		Removed   bool   `json:"removed"`
	}
	list := []jsonChange{}
	for _, c := range changes {
		list = append(list, jsonChange{c.Direction.String(), c.Unproven, c.Kind, c.Describe(strings.Clone), c.Call, c.Before, c.After, c.Span.File.Path, c.Span.Line(), c.Removed})
	}
	return a.printJSON(object{"revision": revision, "looser": looser, "verdict": diff.VerdictOf(changes), "changes": list})
}
