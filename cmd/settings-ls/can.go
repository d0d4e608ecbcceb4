package main

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"

	"github.com/spf13/cobra"

	"settings-ls/analysis/display"
	"settings-ls/analysis/permission"
	"settings-ls/analysis/project"
	"settings-ls/analysis/secret"
	"settings-ls/analysis/settings"
	"settings-ls/analysis/source"
	"settings-ls/analysis/vfs"
	"settings-ls/schema"
)

// maxCallInput limits what "can -" reads.
const maxCallInput = 64 << 20

func (a *app) canCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "can CALL...",
		Short: "Say whether a tool call is allowed, asked or denied, and which rule decides",
		Long: "Says what Claude Code does with each call: allow, ask, deny, or unknown where the files\n" +
			"cannot decide. A call is a shell command, Bash(git push), Read(.env), WebFetch(https://a.test),\n" +
			`mcp__server__tool, or JSON with "tool_name" and "tool_input". "-" reads one call a line.` + "\n" +
			"It answers for the mode that the session starts in: in a terminal, auto unless a file sets one.\n" +
			"It names the hooks that would fire, and runs them only with --run-hooks. The call itself is\n" +
			"never run, and the exit status does not depend on the decisions.",
		Example: "  settings-ls can 'git push origin main' 'Read(.env)'\n  settings-ls can -- git push -f\n  settings-ls can --agent reviewer 'Edit(main.go)'\n  settings-ls can --mode acceptEdits --format json - < calls.txt",
		Args: func(_ *cobra.Command, args []string) error {
			if len(a.withoutFile(args)) == 0 {
				return errors.New("can needs a call, such as 'git push' or 'Read(.env)', or - to read calls from standard input")
			}
			return nil
		},
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	format := formatFlag(cmd, "text", "json")
	var skill, agent string
	start := sessionFlags(cmd)
	runHooks := cmd.Flags().Bool("run-hooks", false, "run the hooks that would fire, with your rights, and apply their answers")
	cmd.Flags().StringVar(&skill, "skill", "", "decide in the turn of the skill or command /`NAME`")
	cmd.Flags().StringVar(&agent, "agent", "", "decide inside the subagent `NAME`")
	cmd.MarkFlagsMutuallyExclusive("skill", "agent")
	cmd.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		if slices.ContainsFunc(cmd.Flags().Args(), isBareWord) {
			return fmt.Errorf("%w; %s", err, commandHint)
		}
		return err
	})
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		rest := a.withoutFile(args)
		args, err := joinCommand(rest, max(cmd.ArgsLenAtDash()-len(args)+len(rest), -1))
		if err != nil {
			return err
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
		session := start(snapshot)
		if cmd.Flags().Changed("skill") {
			session, err = session.InSkill(skill)
		} else if cmd.Flags().Changed("agent") {
			session, err = session.InAgent(agent)
		}
		if err != nil {
			return err
		}
		answer, err := a.decide(session, calls, *runHooks)
		if err != nil {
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

// sessionFlags adds --mode and --surface to a command, and returns what starts a session as they say.
func sessionFlags(cmd *cobra.Command) func(*settings.Snapshot) project.Session {
	var mode, surface string
	cmd.Flags().Var(newChoice(&mode, "", permission.ModeDefault, permission.ModeAcceptEdits, permission.ModePlan,
		permission.ModeAuto, permission.ModeDontAsk, permission.ModeBypass), "mode", "judge as claude --permission-mode would")
	cmd.Flags().Var(newChoice(&surface, "terminal", "terminal", "sdk"), "surface", "where the session runs; an SDK host is stricter with shell commands")
	return func(s *settings.Snapshot) project.Session {
		return project.StartSession(s, permission.ParseSurface(surface), mode)
	}
}

const commandHint = "give a command as one argument, as in can 'git push -f', or after --, as in can -- git push -f"

func isBareWord(arg string) bool {
	return arg != "-" && permission.IsPlainCommand(arg) && !strings.ContainsFunc(arg, unicode.IsSpace)
}

// joinCommand makes one command of the words after --, unless those are calls. dash is -1 without --.
func joinCommand(args []string, dash int) ([]string, error) {
	if dash >= 0 && len(args) > dash+1 && isBareWord(strings.ToLower(args[dash])) && schema.LookupTool(args[dash]) == nil {
		words := slices.Clone(args[dash:])
		for i, word := range words {
			if word == "" || strings.ContainsAny(word, " \t\n\"'\\$`|&;<>()*?[]{}#~") { // needless quotes would keep allow rules from matching
				words[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
			}
		}
		args = append(args[:dash:dash], strings.Join(words, " "))
	}
	if len(args) > 1 && isBareWord(args[0]) && permission.IsPlainCommand(args[1]) {
		// The flags of the command may have been taken for ours.
		return nil, errors.New("these words are not tool calls; " + commandHint)
	}
	return args, nil
}

// readCalls parses the arguments, and standard input in place of "-".
func (a *app) readCalls(args []string) ([]permission.Call, error) {
	var calls []permission.Call
	add := func(where, text string) error {
		call, err := permission.ParseCallOrCommand(text)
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
		text, _ := source.Decode(string(data))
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
