package main

import (
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"settings-ls/analysis/report"
)

// invocationOf returns what a suggested command must repeat to be about the same files as this one.
func invocationOf(cmd *cobra.Command, paths []string) report.Invocation {
	invocation := report.Invocation{Paths: paths}
	cmd.Flags().Visit(func(flag *pflag.Flag) {
		words := []string{"--" + flag.Name}
		if flag.Shorthand != "" {
			words[0] = "-" + flag.Shorthand
		}
		if flag.NoOptDefVal == "" {
			words = append(words, flag.Value.String())
		} else if flag.Value.String() != flag.NoOptDefVal {
			words[0] += "=" + flag.Value.String()
		}
		switch {
		case flag.Name == "as" || flag.Name == "since":
			invocation.CheckFlags = append(invocation.CheckFlags, words...)
		case cmd.InheritedFlags().Lookup(flag.Name) != nil:
			invocation.Flags = append(invocation.Flags, words...)
		}
	})
	return invocation
}
