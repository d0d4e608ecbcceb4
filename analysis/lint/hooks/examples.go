package hooks

import (
	"strconv"
	"strings"

	"settings-ls/analysis/lint"
)

// hookExample is a project file with one command hook; fields are further members of the handler.
func hookExample(event, matcher, command string, fields ...string) lint.Example {
	handler := strings.Join(append([]string{`"type": "command"`, `"command": ` + strconv.Quote(command)}, fields...), ", ")
	return handlerExample(event, matcher, handler)
}

func handlerExample(event, matcher, handler string) lint.Example {
	if matcher != "" {
		matcher = `"matcher": ` + strconv.Quote(matcher) + ",\n      "
	}
	return lint.Example{Project: "{\n  \"hooks\": {\n    \"" + event + "\": [{\n      " + matcher + `"hooks": [{ ` + handler + " }]\n    }]\n  }\n}"}
}

// guardExample is a PreToolUse hook beside a working script, .claude/hooks/guard.sh.
func guardExample(command string) lint.Example {
	example := hookExample("PreToolUse", "Bash", command)
	example.Files = []lint.ExampleFile{{Path: "/repo/.claude/hooks/guard.sh", Text: "#!/bin/sh\n! grep -q deploy || exit 2\n"}}
	return example
}

// scriptExample is a project with one hook, which runs a shell script.
func scriptExample(event, matcher string, lines ...string) lint.Example {
	example := hookExample(event, matcher, quotedProjectDir+"/.claude/hooks/hook.sh")
	example.Files = []lint.ExampleFile{{Path: "/repo/.claude/hooks/hook.sh", Text: "#!/bin/sh\n" + strings.Join(lines, "\n") + "\n"}}
	return example
}

func pythonGuardExample(command string) lint.Example {
	example := hookExample("PreToolUse", "Bash", command)
	example.Files = []lint.ExampleFile{{Path: "/repo/guard.py", Text: "#!/usr/bin/env python3\n"}}
	return example
}

func withPowerShell(example lint.Example) lint.Example {
	example.Project = `{` + "\n" + `  "env": { "CLAUDE_CODE_USE_POWERSHELL_TOOL": "1" },` + example.Project[1:]
	return example
}

const refuseDeploys = `if jq -r .tool_input.command | grep -q deploy; then echo "CI deploys" >&2; exit 2; fi`
