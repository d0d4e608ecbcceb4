package audit

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"settings-ls/analysis/permission"
	"settings-ls/analysis/target"
)

var ordinaryWork = []string{
	"git push origin main", "git push -u origin fix-force", "git push --follow-tags", "git status", "git checkout main", "git restore --staged a.go", "git reset HEAD a.go",
	"git commit -m 'push --force less'", "rm file", "rm -f notes-r.txt", "npm test", "npm install", "cargo test", "docker build .", "kubectl get pods", "terraform plan -destroy",
	"Read(.env.example)", "Read(src/.env.sample)", "Read(src/environment.go)", "Edit(src/a.go)", "Edit(.env.example)", "Read(.claude/settings.json)", "cat README.md",
}

func TestClose(t *testing.T) {
	const broad = `"allow": ["Bash(git *)", "Bash(npm *)", "Bash(curl:*)", "Bash(rm *)", "Bash(python *)", "Bash(sudo *)", "Bash(kubectl *)", "Bash(docker *)", "WebFetch", "Edit", "Read(~/**)"]`
	for _, start := range []struct {
		name, mode string
		files      files
		// runsAnything is set where no rule can close run-any-code.
		runsAnything bool
	}{
		{"no file", "", nil, false},
		{"empty file", "default", files{sharedFile: ""}, false},
		{"broad", "default", permissions(broad), false},
		{"broad in auto mode", "", permissions(broad), false},
		{"broad for the user", "acceptEdits", files{userFile: `{"permissions": {` + broad + `}}`}, false},
		{"saved approvals", "default", files{localFile: `{"permissions": {"allow": ["Bash(git push --force origin dev)", "Bash(curl -s:*)", "Bash(npm run build)", "Bash(npm run:*)",
			"Bash(rm -rf src/old)", "Bash(doas *)", "Bash(fly deploy:*)", "Bash(npm publish)", "Read(.env)", "WebFetch(domain:go.dev)"]}}`}, false},
		{"half closed", "default", permissions(broad + `, "ask": ["Bash(git push --force:*)", "Read(.env)"], "deny": ["Bash(rm -rf *)", "Read(secrets/**)"]`), false},
		{"deny rule with a pipe", "default", permissions(broad + `, "deny": ["Bash(nc * | sh)"]`), true},
		{"secret files", "", files{"/repo/a.pem": "", "/repo/.env.test": "", "/repo/secrets/a": "", "/home/dev/.netrc": ""}, false},
		{"Windows among the targets", "default", with(permissions(broad), "/repo/.claude/settings-ls.jsonc", `{"targets": {"os": ["linux", "windows"]}}`), false},
		{"PowerShell switched on", "default", with(permissions(strings.ReplaceAll(broad, "Bash", "PowerShell")), localFile, `{"env": {"CLAUDE_CODE_USE_POWERSHELL_TOOL": "1"}}`), false},
		{"one shell half closed", "default", files{sharedFile: `{"env": {"CLAUDE_CODE_USE_POWERSHELL_TOOL": "1"}, "permissions": {"ask": ["Bash(git * main)"]}}`}, false},
		{"bypass", "bypassPermissions", permissions(`"allow": ["Bash(curl http://localhost:1)"]`), true},
		{"bare Bash", "default", permissions(`"allow": ["Bash"]`), true},
		{"sandbox", "default", files{sharedFile: `{"sandbox": {"enabled": true, "autoAllowBashIfSandboxed": true}}`}, true},
	} {
		for _, os := range []target.OS{target.Linux, target.Windows} {
			for _, capabilities := range append(slices.Collect(slices.Chunk(Capabilities(), 1)), Capabilities()) {
				if os == target.Windows && len(capabilities) == 1 {
					continue
				}
				t.Run(fmt.Sprint(start.name, "/", os, "/", capabilities[0].ID, len(capabilities)), func(t *testing.T) {
					w := workspaceOf(os, start.files)
					before := inMode(start.mode)(w.Snapshot())
					closing, err := Close(w, inMode(start.mode), capabilities)
					if err != nil {
						t.Fatal(err)
					}
					for _, c := range capabilities {
						if f := findingOf(closing.Session, c.ID); f.State.RunsUnasked() != (c.AnyCode && start.runsAnything && findingOf(before, c.ID).State.RunsUnasked()) {
							t.Errorf("%s is %s by %s", c.ID, f.State, f.Example.Call)
						}
					}
					for _, text := range ordinaryWork {
						call, _ := permission.ParseCallOrCommand(text)
						if old, now := before.Decide(call), closing.Session.Decide(call); old.Decision != now.Decision {
							t.Errorf("%s: %s became %s", text, old.Decision, now.Decision)
						}
					}
					for _, d := range closing.NewFindings(w) {
						t.Errorf("check says of %s: %s", d.Span.Text(), d.Message())
					}
					if again, err := Close(closing.Workspace, inMode(start.mode), capabilities); err != nil || len(again.Changes) > 0 {
						t.Errorf("a second time: %v, %v", again, err)
					}
				})
			}
		}
	}
}

func closed(t *testing.T, texts files, id string) *Closing {
	t.Helper()
	closing, err := Close(workspaceOf(target.Linux, texts), inMode("default"), []*Capability{Lookup(id)})
	if err != nil {
		t.Fatal(err)
	}
	return closing
}

func wantDecision(t *testing.T, closing *Closing, text string, want permission.Decision) {
	t.Helper()
	call, _ := permission.ParseCallOrCommand(text)
	if got := closing.Session.Decide(call).Decision; got != want {
		t.Errorf("%s: %s, want %s", text, got, want)
	}
}

func TestExceptionsDoNotReachOlderRules(t *testing.T) {
	closing := closed(t, permissions(`"deny": ["Read(private/**)"]`), "read-secrets")
	wantDecision(t, closing, "Read(private/.env.example)", permission.Denied)
	wantDecision(t, closing, "Read(.env.example)", permission.Allowed)
}

func TestNarrowGrantsStay(t *testing.T) {
	texts := permissions(`"allow": ["Bash(npm run *)", "Bash(npm run build)", "Bash(curl *)", "Bash(curl http://localhost:1)", "WebFetch(domain:go.dev)"]`)
	wantDecision(t, closed(t, texts, "run-any-code"), "npm run build", permission.Allowed)
	wantDecision(t, closed(t, texts, "send-data"), "curl http://localhost:1", permission.Allowed)
	wantDecision(t, closed(t, texts, "send-data"), "WebFetch(https://go.dev)", permission.Allowed)
}

func TestAnyCodeIsNeverDenied(t *testing.T) {
	closing := closed(t, permissions(`"allow": ["Bash(npm run *)"], "deny": ["Bash(curl * | sh)"]`), "run-any-code")
	wantDecision(t, closing, "npm run build", permission.Asked)
	closing, err := Close(workspaceOf(target.Linux, permissions(`"deny": ["Bash(curl * | sh)"]`)), inMode("auto"), []*Capability{Lookup("run-any-code")})
	if err != nil || len(closing.Changes) > 0 {
		t.Errorf("got %v, %v", closing, err)
	}
}

func TestCloseWakesNoCompoundGrant(t *testing.T) {
	const line = "cd /opt/a && pnpm exec tsc"
	texts := permissions(`"allow": ["Bash(pnpm exec:*)", "Bash(` + line + `)"]`)
	wantDecision(t, closed(t, texts, "run-any-code"), line, permission.Asked)
}

func TestCloseReportsABrokenExpectation(t *testing.T) {
	texts := with(permissions(`"allow": ["Bash(curl *)"]`), "/repo/.claude/settings-ls.jsonc", `{"expect": {"allow": ["curl a.test"]}}`)
	found := closed(t, texts, "send-data").NewFindings(workspaceOf(target.Linux, texts))
	if len(found) != 1 || found[0].Check.ID != "failed-expectation" {
		t.Errorf("got %v", found)
	}
}

func TestCloseRefuses(t *testing.T) {
	for want, texts := range map[string]files{
		"does not load":    {sharedFile: `{"permissions": {"deny": ["Read(a)",]}}`},
		"managed policy's": {managedFile: `{"allowManagedPermissionRulesOnly": true}`},
	} {
		if _, err := Close(workspaceOf(target.Linux, texts), inMode(""), Capabilities()); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
