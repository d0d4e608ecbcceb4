package env

import (
	"strings"

	"settings-ls/analysis/display"
	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/lint"
	"settings-ls/analysis/settings"
	"settings-ls/schema"
)

var serverNotExpanded = &lint.Check{
	ID:       "server-not-expanded",
	Severity: lint.Warning,
	Kinds:    []*settings.Kind{settings.AgentKind, settings.ServersKind, settings.ManifestKind},
	Summary:  "An MCP server's definition expects a shell, or a variable that Claude Code does not expand.",
	Why: "No shell starts a server: `command` is one program, and `~` and `$VAR` stay as they are. Claude Code expands `${VAR}` and " +
		"`${VAR:-default}` from its own environment, except in an agent's file. It has no `${env:VAR}` or `${workspaceFolder}`, and " +
		"`${CLAUDE_PLUGIN_ROOT}` and `${CLAUDE_PROJECT_DIR}` only in a plugin.",
	Bad:  serverExample(`"command": "npx -y notes-server"`),
	Good: serverExample(`"command": "npx", "args": ["-y", "notes-server"]`),
	Run:  checkServers,
}

func serverExample(members string) lint.Example {
	return lint.Example{Files: []lint.ExampleFile{{Path: "/repo/.mcp.json", Text: `{ "mcpServers": { "notes": { ` + members + ` } } }`}}}
}

func checkServers(p *lint.Pass) {
	for server := range p.Root.Get("mcpServers").Walk() {
		if key := p.Document.KeyOf(server); key == nil || !server.Is(jsonc.Object) || key.Child("command") == nil && key.Child("url") == nil || !p.Snapshot.StatusOf(server).InForce() {
			continue
		}
		command := server.Get("command")
		switch program, _, spaced := strings.Cut(command.Str(), " "); {
		case strings.HasPrefix(program, "~/"):
			p.Report(lint.Diagnostic{Span: command.SubSpan(0, 1), Consequence: "`~` is not expanded, so the server does not start", Remedy: "write `${HOME}`"})
		case spaced && !strings.ContainsAny(program, `/\$`):
			p.Report(lint.Diagnostic{Span: command.Span, Consequence: "all of this is taken as the program's name, so the server does not start", Remedy: "move the arguments to `args`"})
		}
		// A shell among the words, as in "docker run … sh -c", expands the rest itself.
		hasShell := false
		for n := range server.Walk() {
			if !n.Is(jsonc.String) || n.IsKey() {
				continue
			}
			key := p.Document.KeyOf(n)
			switch isWord := key != nil && key.Holds == schema.HoldsProgram; {
			case isWord && (isShell(n.Text) || n.Text == "-c"):
				hasShell = true
			case isWord && !hasShell, n.Name() == "url", n.Parent.Name() == "headers", key.IsEntryOf(schema.HoldsVariables) && !holdsShellCode(n.Name()):
				checkReferences(p, n)
			}
		}
	}
}

func isShell(program string) bool {
	return lint.IsOneOf(strings.TrimSuffix(program[strings.LastIndexAny(program, `/\`)+1:], ".exe"), "sh bash zsh dash fish pwsh powershell wsl ssh mcp-remote")
}

func checkReferences(p *lint.Pass, n *jsonc.Node) {
	for start, end := range lint.References(n.Text) {
		name := strings.Trim(n.Text[start:end], "${}")
		var cause, remedy string
		switch {
		case p.Document.Kind == settings.AgentKind:
			cause, remedy = "variables are not expanded in an agent's file", "define the server in `.mcp.json`, and name it here"
		case n.Text[start+1] != '{':
			cause, remedy = "only a variable in braces is expanded", "write "+display.Code("${"+name+"}")
		case strings.HasPrefix(name, "env:"):
			cause, remedy = "this is another product's syntax", "write "+display.Code("${"+name[len("env:"):]+"}")
		case strings.HasPrefix(name, "input:"), lint.IsOneOf(name, "workspaceFolder workspaceRoot userHome"):
			cause, remedy = "this is another product's variable", "use an environment variable, or a path from the project"
		case (name == settings.PluginRootVariable || name == settings.ProjectDirVariable) && !lint.ServesPlugin(p) && p.Snapshot.Variable(name) == nil:
			cause, remedy = "Claude Code sets this only for a plugin's servers", "write "+display.Code("${"+name+":-.}")
		default:
			continue
		}
		p.Report(lint.Diagnostic{Span: n.SubSpan(start, end), Consequence: cause + ", so the server gets this text as it is", Remedy: remedy})
	}
}
