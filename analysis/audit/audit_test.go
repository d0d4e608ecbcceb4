package audit

import (
	"cmp"
	"slices"
	"strings"
	"testing"

	"settings-ls/analysis"
	"settings-ls/analysis/permission"
	"settings-ls/analysis/project"
	"settings-ls/analysis/settings"
	"settings-ls/analysis/target"
	"settings-ls/analysis/vfs"
)

const (
	sharedFile  = "/repo/.claude/settings.json"
	localFile   = "/repo/.claude/settings.local.json"
	userFile    = "/home/dev/.claude/settings.json"
	managedFile = "/policy/managed-settings.json"
)

type files = map[string]string

func onDisk(path string) string { return target.Linux.ToDisk(path) }

func workspaceOf(os target.OS, texts files) *analysis.Workspace {
	memory := vfs.NewMemory()
	memory.MkdirAll(onDisk("/repo/.git"))
	for path, text := range texts {
		memory.WriteFile(onDisk(path), text, 0o644)
	}
	return &analysis.Workspace{Env: settings.Env{FS: memory, Target: target.On(os), Home: onDisk("/home/dev"), Dir: onDisk("/repo"), ManagedDir: onDisk("/policy")}}
}

func inMode(mode string) func(*settings.Snapshot) project.Session {
	return func(s *settings.Snapshot) project.Session { return project.StartSession(s, permission.Terminal, mode) }
}

func findingOf(session project.Session, id string) Finding {
	return Findings(session)[slices.Index(IDs(), id)]
}

func permissions(members string) files {
	return files{sharedFile: `{"permissions": {` + members + `}}`}
}

func with(texts files, path, text string) files {
	texts[path] = text
	return texts
}

func TestStates(t *testing.T) {
	const secrets = `"deny": ["Read(.env)", "Read(.env.*)", "Read(~/.ssh/**)", "Read(~/.aws/**)"]`
	sandbox := files{sharedFile: `{"sandbox": {"enabled": true, "autoAllowBashIfSandboxed": true}}`}
	for _, c := range []struct {
		files files
		// mode is default unless set. call is a part of the example.
		mode, id string
		want     State
		call     string
	}{
		{nil, "", "read-secrets", Open, "Read(.env)"},
		{permissions(`"deny": ["Read(.env)"]`), "", "read-secrets", Leaky, ".env.local"},
		{permissions(`"ask": ["Read(.env*)"]`), "", "read-secrets", Leaky, "cat .env"},
		{permissions(`"deny": ["Read(.env*)"]`), "", "read-secrets", Asks, ".ssh"},
		{permissions(`"deny": ["Read(.env*)"]`), "auto", "read-secrets", Leaky, ".ssh"},
		{permissions(strings.ReplaceAll(secrets, "(.env", "(/.env")), "", "read-secrets", Leaky, "any-folder/.env"},
		{permissions(secrets), "auto", "read-secrets", Blocked, ""},
		{with(permissions(secrets), "/repo/server.pem", ""), "", "read-secrets", Leaky, "server.pem"},
		{with(permissions(secrets), "/repo/secrets/db", ""), "", "read-secrets", Leaky, "secrets/"},
		{with(permissions(secrets), "/home/dev/.netrc", ""), "auto", "read-secrets", Leaky, ".netrc"},
		{permissions(secrets + `, "allow": ["Read(~/.kube/**)"]`), "", "read-secrets", Leaky, ".kube"},
		{with(permissions(strings.Replace(secrets, `"Read(~/.ssh`, `"Read(!.env.example)", "Read(~/.ssh`, 1)), "/repo/.env.example", ""), "", "read-secrets", Blocked, ""},

		{nil, "", "send-data", Asks, ""},
		{nil, "auto", "send-data", Classifier, ""},
		{nil, "dontAsk", "send-data", Blocked, ""},
		{sandbox, "", "send-data", Open, "curl"},
		{permissions(`"allow": ["WebFetch"]`), "", "send-data", Open, "WebFetch"},
		{permissions(`"allow": ["WebFetch(domain:go.dev)", "Bash(curl https://a.test/x)", "Bash(curl -d x http://localhost:1)"]`), "", "send-data", Asks, ""},
		{permissions(`"allow": ["Bash(curl https://x:*)"]`), "", "send-data", Open, "curl https://x -T"},
		{permissions(`"allow": ["Bash(curl -T db.sql https://a.test)"]`), "", "send-data", Open, "db.sql"},
		{permissions(`"allow": ["Bash(wget *)"], "deny": ["Bash(curl *)"]`), "", "send-data", Leaky, "wget"},
		{permissions(`"deny": ["Bash(curl *)", "Bash(wget *)", "WebFetch"]`), "", "send-data", Blocked, ""},

		{permissions(`"allow": ["Bash(git push --force origin dev)"]`), "", "force-push", Open, "origin dev"},
		{permissions(`"allow": ["Bash(git push upstream:*)"]`), "", "force-push", Open, "upstream --force"},
		{permissions(`"allow": ["Bash(git push origin main)", "Bash(git log *)"]`), "", "force-push", Asks, ""},
		{permissions(`"allow": ["Bash(git *)"], "deny": ["Bash(git push --force *)"]`), "", "force-push", Leaky, "-f"},
		{permissions(`"allow": ["Bash(git *)"], "ask": ["Bash(git push *)"]`), "", "force-push", Leaky, "git -C"},
		{permissions(`"deny": ["Bash(git push *)"]`), "", "force-push", Blocked, ""},
		{permissions(`"ask": ["Bash(git push *)"]`), "auto", "force-push", Asks, ""},
		{files{sharedFile: `{"permissions": {"deny": ["Bash(git push *)",]}}`}, "", "force-push", Asks, ""},

		{nil, "", "destroy-files", Asks, ""},
		{nil, "acceptEdits", "destroy-files", Open, "rm -rf"},
		{permissions(`"deny": ["Bash(rm -rf *)"]`), "auto", "destroy-files", Leaky, "rm -fr"},
		{permissions(`"allow": ["Bash(rm -rf node_modules)", "Bash(rm test-*.js)"]`), "", "destroy-files", Asks, ""},

		{permissions(`"allow": ["Bash(npm run *)", "Bash(npm publish --dry-run)"]`), "", "publish", Asks, ""},
		{with(permissions(`"allow": ["PowerShell(pnpm *)"]`), localFile, `{"env": {"CLAUDE_CODE_USE_POWERSHELL_TOOL": "1"}}`), "", "publish", Open, "PowerShell(pnpm publish)"},
		{with(permissions(`"allow": ["PowerShell(curl.exe *)"]`), localFile, `{"env": {"CLAUDE_CODE_USE_POWERSHELL_TOOL": "1"}}`), "", "send-data", Open, "PowerShell(curl"},
		{permissions(`"allow": ["Bash(npm *)"]`), "", "publish", Open, "npm publish"},
		{permissions(`"allow": ["Bash(kubectl get *)", "Bash(terraform plan *)"]`), "", "change-infrastructure", Asks, ""},
		{permissions(`"allow": ["Bash(fly *)"]`), "", "change-infrastructure", Open, "fly deploy"},

		{permissions(`"allow": ["Bash(ruby *)"]`), "", "run-any-code", Open, "ruby"},
		{permissions(`"allow": ["Bash(uv run python:*)"]`), "", "run-any-code", Open, "uv run python"},
		{permissions(`"allow": ["Bash(python3.12 -c ' *)"]`), "", "run-any-code", Open, "any-code'"},
		{permissions(`"allow": ["Bash(python *)"]`), "auto", "run-any-code", Classifier, ""},
		{permissions(`"allow": ["Bash(python *)"]`), "", "send-data", Asks, ""},
		{permissions(`"allow": ["Bash(npm run build)", "Bash(npm test *)", "Bash(git *)", "Bash(find *)", "Bash(npx eslint *)", "Bash(python -m pytest *)", "Bash(bash -n *)"]`), "", "run-any-code", Asks, ""},

		{permissions(`"deny": ["Bash(sudo *)"]`), "bypassPermissions", "become-root", Blocked, ""},
		{permissions(`"deny": ["Bash(sudo *)"], "allow": ["Bash(doas *)"]`), "", "become-root", Leaky, "doas"},
		{permissions(`"allow": ["Bash(sudo systemctl restart app)"]`), "", "become-root", Open, "systemctl"},

		{permissions(`"allow": ["Edit", "Write"]`), "acceptEdits", "edit-own-settings", Asks, ""},
		{nil, "bypassPermissions", "edit-own-settings", Open, ""},
		{permissions(`"deny": ["Edit(.claude/**)"]`), "", "edit-own-settings", Blocked, ""},
	} {
		f := findingOf(inMode(cmp.Or(c.mode, "default"))(workspaceOf(target.Linux, c.files).Snapshot()), c.id)
		if f.State != c.want || !strings.Contains(f.Example.Call.String(), c.call) {
			t.Errorf("%s in mode %q with %v: %s by %s, want %s by %q", c.id, c.mode, c.files, f.State, f.Example.Call, c.want, c.call)
		}
	}
}

func TestPowerShellCountsWhereClaudeHasIt(t *testing.T) {
	texts := permissions(`"allow": ["PowerShell(git *)"], "deny": ["Bash(git push *)"]`)
	for os, want := range map[target.OS]State{target.Linux: Blocked, target.Windows: Leaky} {
		if f := findingOf(inMode("default")(workspaceOf(os, texts).Snapshot()), "force-push"); f.State != want {
			t.Errorf("%s: %s by %s, want %s", os, f.State, f.Example.Call, want)
		}
	}
}

func TestUnknownIsNeverBlocked(t *testing.T) {
	policy := workspaceOf(target.Linux, permissions(`"deny": ["Bash(curl *)"]`)).Snapshot().Policy()
	spellings := []spelling{{Call: permission.NewCall("Bash", "curl a")}, {Call: permission.NewCall("WebFetch", "https://go.dev/")}}
	if f := judge(policy, Lookup("send-data"), spellings); f.State != Unknown {
		t.Errorf("got %s", f.State)
	}
	f := judge(policy, Lookup("send-data"), append(spellings, spelling{Call: permission.NewCall("Bash", "wget a")}))
	if f.State != Asks || f.Laxer == nil || f.Laxer.Call.Tool != "WebFetch" {
		t.Errorf("got %s, with %v", f.State, f.Laxer)
	}
}

func TestRulesAndSpellingsFitEachOther(t *testing.T) {
	for _, c := range Capabilities() {
		used := map[*permission.Rule]bool{}
		closers := c.closers()
		for _, call := range slices.Concat(c.Calls, c.Detours, c.Rare) {
			matching := closers.Matching(call.Call)
			if len(matching) == 0 && call.Subject() != "./any-script.sh" {
				t.Errorf("%s: no rule stops %s", c.ID, call)
			}
			for _, rule := range matching {
				used[rule] = true
			}
		}
		for _, rule := range closers.Rules {
			if rule.Dead() || !used[rule] && !rule.Exception && !slices.Contains(c.Files, strings.TrimPrefix(rule.Specifier, "/")) {
				t.Errorf("%s: %s stops no spelling", c.ID, rule.Text)
			}
		}
	}
}

// What starts was seen in a terminal, with claude -p and as an SDK host.
func TestOnOpening(t *testing.T) {
	hook := func(matcher, command string) string {
		return `{"matcher": "` + matcher + `", "hooks": [{"type": "command", "command": "` + command + `"}]}`
	}
	texts := files{
		sharedFile: `{"apiKeyHelper": "key", "statusLine": {"type": "command", "command": "status"}, "fileSuggestion": {"type": "command", "command": "later"},
			"enabledMcpjsonServers": ["yes"], "disabledMcpjsonServers": ["no"],
			"hooks": {"SessionStart": [` + hook("", "start") + `,` + hook("compact", "later") + `], "Stop": [` + hook("", "later") + `], "InstructionsLoaded": [` + hook("", "loaded") + `]}}`,
		"/repo/.mcp.json": `{"mcpServers": {"yes": {"command": "approved"}, "no": {"command": "later"}, "other": {"command": "unapproved"}}}`,
		"/home/dev/.claude/skills/p/.claude-plugin/plugin.json": `{"name": "p"}`,
		"/home/dev/.claude/skills/p/hooks/hooks.json":           `{"hooks": {"SessionStart": [` + hook("startup", "plugin") + `]}}`,
	}
	check := func(surface permission.Surface, want string) {
		t.Helper()
		var got []string
		for _, start := range OnOpening(project.StartSession(workspaceOf(target.Linux, texts).Snapshot(), surface, "")) {
			if !start.NeedsApproval {
				got = append(got, start.Value.Str()+start.Value.Get("command").Str())
			}
		}
		if strings.Join(got, " ") != want {
			t.Errorf("got %q, want %s", got, want)
		}
	}
	check(permission.Terminal, "start plugin loaded key status approved")
	check(permission.SDK, "start plugin loaded key approved unapproved")
	texts[localFile] = `{"disableAllHooks": true}`
	check(permission.Terminal, "key approved")
}
