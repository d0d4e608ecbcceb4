package main

import (
	"cmp"
	"errors"

	"github.com/spf13/cobra"

	"settings-ls/analysis/diff"
	"settings-ls/analysis/git"
)

func (a *app) diffCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "diff [REV | A..B | A...B]",
		Short: "Show what changed in effect since a git revision",
		Long: "Compare the repository's settings, skills, commands, agents, MCP servers and plugins by effect,\n" +
			"loosening first: the working tree with the merge base of REV (default HEAD) and HEAD, or two\n" +
			"revisions as git diff does.\n" +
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
		name := append(args, "HEAD")[0]
		sides, err := git.OpenRange(a.fs, a.dir, name)
		if err != nil {
			return err
		}
		changes, err := workspace.Changes(sides.Before, sides.After, a.showSecrets)
		if err := cmp.Or(sides.Close(), err); err != nil {
			return err
		}
		if *format == "json" {
			err = a.printer().ChangesJSON(name, changes)
		} else {
			a.printer().Changes(sides.After.Root, sides.Base, changes, *format == "markdown")
		}
		if err == nil && *failOnLooser && diff.VerdictOf(changes) != diff.NoLooser {
			return errFindings
		}
		return err
	}
	return cmd
}
