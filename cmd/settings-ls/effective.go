package main

import (
	"slices"

	"github.com/spf13/cobra"

	"settings-ls/analysis/report"
	"settings-ls/schema"
)

func (a *app) effectiveCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "effective [KEY]",
		Short: "Show what is in force, where it comes from and what is ignored",
		Long: "Shows which settings files load, each value in force with its file and line, what it\n" +
			"overrides, and what is ignored and why. Then come the grants and hooks of skills, commands, agents\n" +
			"and plugins, and the MCP servers. KEY is a dotted path that narrows the report.",
		Example: "  settings-ls effective\n  settings-ls effective permissions.deny",
		Args:    func(cmd *cobra.Command, args []string) error { return cobra.MaximumNArgs(1)(cmd, a.withoutFile(args)) },
		ValidArgsFunction: func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
			return slices.Concat(schema.Settings.Names(), report.NeighbourKeys), cobra.ShellCompDirectiveNoFileComp
		},
	}
	format := formatFlag(cmd, "text", "json")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		args = a.withoutFile(args)
		snapshot, err := a.snapshot()
		if err != nil {
			return err
		}
		options := report.EffectiveOptions{ShowSecrets: a.showSecrets}
		if len(args) > 0 {
			options.Key = args[0]
		}
		answer, err := report.NewEffective(snapshot, options)
		if err != nil {
			return err
		}
		if *format == "json" {
			return a.printer().JSON(answer)
		}
		_, err = a.out.WriteString(answer.Text())
		return err
	}
	return cmd
}
