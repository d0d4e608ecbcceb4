package main

import (
	"errors"
	"runtime/debug"
	"time"

	"github.com/spf13/cobra"

	"settings-ls/lsp"
)

func (a *app) serveCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Run the language server on standard input and output",
		Args:  cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			if a.as != "" {
				return errors.New(`--as needs files to name; give the server layers with "layers" in settings-ls.jsonc`)
			}
			workspace, err := a.workspace()
			if err != nil {
				return err
			}
			workspace.Cache.KeepsEarlier = false
			debug.SetGCPercent(125) // a server stays, so its size matters too
			err = lsp.Serve(a.stdin, a.stdout, lsp.Options{Workspace: *workspace, Version: version, Log: a.stderr, PollInterval: 500 * time.Millisecond})
			if errors.Is(err, lsp.ErrNoShutdown) {
				return errFindings // the protocol asks for status 1
			}
			return err
		},
	}
	cmd.Flags().Bool("stdio", true, "accepted because editors pass it; there is no other transport")
	return cmd
}
