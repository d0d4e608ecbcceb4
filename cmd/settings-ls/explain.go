package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"settings-ls/analysis/lint/checks"
)

func (a *app) explainCommand() *cobra.Command {
	return &cobra.Command{
		Use:       "explain [CHECK]",
		Short:     "Show a check's page, or list the checks",
		Args:      cobra.MaximumNArgs(1),
		ValidArgs: checks.All.IDs(),
		RunE: func(_ *cobra.Command, args []string) error {
			if len(args) == 0 {
				a.printer().Checks(checks.All)
				return nil
			}
			check := checks.All.Lookup(args[0])
			if check == nil {
				return fmt.Errorf("no check is called %q; `settings-ls explain` lists them", args[0])
			}
			_, err := a.out.WriteString(check.Page())
			return err
		},
	}
}
