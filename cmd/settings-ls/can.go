package main

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"settings-ls/analysis/display"
	"settings-ls/analysis/permission"
	"settings-ls/analysis/project"
	"settings-ls/analysis/report"
	"settings-ls/analysis/secret"
	"settings-ls/analysis/source"
	"settings-ls/analysis/vfs"
)

// maxCallInput limits what "can -" reads.
const maxCallInput = 64 << 20

func (a *app) canCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "can CALL...",
		Short: "Say whether a tool call is allowed, asked or denied, and which rule decides",
		Long: "Says what Claude Code does with each call: allow, ask, deny, or unknown where the files\n" +
			"cannot decide. A call is Bash(git push), Read(.env), WebFetch(https://a.test),\n" +
			`mcp__server__tool, or JSON with "tool_name" and "tool_input". "-" reads one call a line.` + "\n" +
			"It names the hooks that would fire, and runs them only with --run-hooks. The call itself is\n" +
			"never run, and the exit status does not depend on the decisions.",
		Example: "  settings-ls can 'Bash(git push origin main)' 'Read(.env)'\n  settings-ls can --mode acceptEdits --format json - < calls.txt",
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) == 0 {
				return errors.New("can needs a call, such as 'Bash(git push)', or - to read calls from standard input")
			}
			return nil
		},
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	format := formatFlag(cmd, "text", "json")
	var mode, surface string
	cmd.Flags().Var(newChoice(&mode, "", permission.ModeDefault, permission.ModeAcceptEdits, permission.ModePlan,
		permission.ModeAuto, permission.ModeDontAsk, permission.ModeBypass), "mode", "judge as claude --permission-mode would")
	runHooks := cmd.Flags().Bool("run-hooks", false, "run the hooks that would fire, with your rights, and apply their answers")
	cmd.Flags().Var(newChoice(&surface, "terminal", "terminal", "sdk"), "surface", "where the session runs; an SDK host is stricter with shell commands")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		if a.as != "" {
			return errors.New("--as needs files to name; give can one with --settings or --managed-dir")
		}
		calls, err := a.readCalls(args)
		if err != nil {
			return err
		}
		a.fs = vfs.NewCache(a.fs) // calls resolve the same folders again and again
		snapshot, err := a.snapshot()
		if err != nil {
			return err
		}
		session := project.StartSession(snapshot, mode)
		session.Policy = session.Policy.On(permission.ParseSurface(surface))
		run, finish := a.hookRunner(*runHooks)
		answer := report.NewCan(session, calls, run, a.showSecrets)
		if err := finish(); err != nil {
			return err
		}
		if *format == "json" {
			return a.printer().JSON(answer)
		}
		_, err = a.out.WriteString(answer.Text(a.printer().Colour))
		return err
	}
	return cmd
}

// readCalls parses the arguments, and standard input in place of "-".
func (a *app) readCalls(args []string) ([]permission.Call, error) {
	var calls []permission.Call
	add := func(where, text string) error {
		call, err := permission.ParseCall(text)
		if err != nil {
			return fmt.Errorf("%s%s: %w", where, display.Shorten(secret.Mask(strings.TrimSpace(text)), 60), err)
		}
		calls = append(calls, call)
		return nil
	}
	for _, arg := range args {
		if arg != "-" {
			if err := add("", arg); err != nil {
				return nil, err
			}
			continue
		}
		data, err := io.ReadAll(io.LimitReader(a.stdin, maxCallInput+1))
		if err != nil {
			return nil, fmt.Errorf("standard input: %w", err)
		}
		if len(data) > maxCallInput {
			return nil, errors.New("standard input is larger than 64 MiB")
		}
		text, _ := source.Decode(data)
		for i, line := range strings.Split(text, "\n") {
			if strings.TrimSpace(line) == "" {
				continue
			}
			if err := add(fmt.Sprintf("line %d: ", i+1), line); err != nil {
				return nil, err
			}
		}
	}
	return calls, nil
}
