package main

import (
	"errors"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// A choice is a flag that takes one of a few words.
type choice struct {
	value   *string
	allowed []string
}

func newChoice(value *string, initial string, allowed ...string) *choice {
	*value = initial
	return &choice{value, allowed}
}

// formatFlag adds --format to a command. The first format is the default.
func formatFlag(cmd *cobra.Command, formats ...string) *string {
	format := new(string)
	cmd.Flags().Var(newChoice(format, formats[0], formats...), "format", "output format")
	return format
}

func (c *choice) String() string { return *c.value }
func (c *choice) Type() string   { return strings.Join(c.allowed, "|") }

func (c *choice) Set(word string) error {
	if !slices.Contains(c.allowed, word) {
		return errors.New("use one of " + strings.Join(c.allowed, ", "))
	}
	*c.value = word
	return nil
}

// completeChoices tells shell completion the words of every choice flag under cmd.
func completeChoices(cmd *cobra.Command) {
	register := func(flag *pflag.Flag) {
		if c, ok := flag.Value.(*choice); ok {
			// It fails only for a flag that is registered already.
			_ = cmd.RegisterFlagCompletionFunc(flag.Name, cobra.FixedCompletions(c.allowed, cobra.ShellCompDirectiveNoFileComp))
		}
	}
	cmd.PersistentFlags().VisitAll(register)
	cmd.Flags().VisitAll(register)
	for _, child := range cmd.Commands() {
		completeChoices(child)
	}
}
