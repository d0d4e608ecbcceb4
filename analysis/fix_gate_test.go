package analysis

import (
	"math/rand/v2"
	"strings"
	"testing"

	"settings-ls/analysis/lint"
	"settings-ls/analysis/permission"
)

func TestFixesKeepWhatStillCounts(t *testing.T) {
	const guard = `{"hooks": {"PreToolUse": [{"matcher": "Bash", "if": "Bash(git *)", "hooks": [{"type": "command", "command": "exit 2"}]}]}}`
	tests := []struct {
		name   string
		files  lint.Example
		wanted Fixing
		// want is the first file afterwards; "" if it stays as it is.
		want string
	}{
		{"sandbox depth", lint.Example{Project: `{"permissions": {"deny": ["Read(./.env)", "Read(**/.env)"]}}`}, SafeFixes, `{"permissions": {"deny": ["Read(**/.env)"]}}`},
		{"sandbox case", lint.Example{Project: `{"permissions": {"deny": ["Read(**/*token*)", "Read(**/*TOKEN*)"]}}`}, AllFixes, ""},
		{"sandbox hosts", lint.Example{Project: `{"permissions": {"allow": ["WebFetch", "WebFetch(domain:a.test)"], "deny": ["Edit(a/*)", "Edit(a/b)"]}}`}, AllFixes, ""},
		{"home folder", lint.Example{Project: `{"permissions": {"allow": ["Read(//home/**)", "Read(~/go/**)"]}}`}, SafeFixes, ""},
		{"auto mode", lint.Example{Project: `{"permissions": {"allow": ["Bash(node *)", "Bash(node scripts/build.js)"]}}`}, AllFixes, ""},
		{"Windows", lint.Example{Project: `{"permissions": {"deny": ["Read(C:/keys/**)"]}}`}, AllFixes, ""},
		{"ask over deny", lint.Example{Project: `{"permissions": {"Ask": ["Bash(git push --force)"], "deny": ["Bash(git push *)"]}}`}, AllFixes, ""},
		{"moved ask over deny", lint.Example{Project: `{"ask": ["Bash(git push --force)"], "permissions": {"deny": ["Bash(git push *)"]}}`}, AllFixes, ""},
		{"ask over an unseen deny", lint.Example{Project: `{"permissions": {"Ask": ["Bash(git push --force)"]}}`}, SafeFixes, ""},
		{"ask over nothing", lint.Example{Project: `{"permissions": {"Ask": ["Bash(git push *)"]}}`}, SafeFixes, `{"permissions": {"ask": ["Bash(git push *)"]}}`},
		{"deny under an unseen ask", lint.Example{Project: `{"permissions": {"deny": ["Bash(git *)", "Bash(git gc)"]}}`}, SafeFixes, ""},
		{"bare restrictions", lint.Example{Project: `{"permissions": {"ask": ["PowerShell"], "deny": ["Bash"]}}`}, AllFixes, ""},
		{
			"each covers the other's work", lint.Example{Project: `{"permissions": {"allow": ["Bash", "WebSearch", "Bash(make:*)"]}}`}, AllFixes,
			`{"permissions": {"allow": ["WebSearch", "Bash(make:*)"]}}`,
		},
		{"a cover is not narrowed", lint.Example{Project: `{"permissions": {"allow": ["Bash(ls*)", "Bash(lsof *)"]}}`}, AllFixes, `{"permissions": {"allow": ["Bash(ls*)"]}}`},
		{"wider path", lint.Example{Project: `{"permissions": {"allow": ["Read(./**)"]}}`}, AllFixes, ""},
		{"exception", lint.Example{Project: `{"permissions": {"deny": ["Read(*.key)"]}, "deny": ["Read(!a.key)"]}`}, AllFixes, ""},
		{"negated name", lint.Example{Project: `{"sandbox": {"network": {"disallowedDomains": ["a.test"]}}}`}, AllFixes, ""},
		{"narrower guard", lint.Example{Project: guard}, AllFixes, ""},
		{"less time for a guard", lint.Example{Project: `{"hooks": {"PreToolUse": [{"hooks": [{"type": "command", "command": "sleep 2; exit 2", "timeout": 1000}]}]}}`}, AllFixes, ""},
		{"a restriction against a grant", lint.Example{Project: `{"permissions": {"allow": ["Edit(src/**)"], "deny": ["Write(src/**)"]}}`}, SafeFixes, ""},
		{"a grant mended without its exception", lint.Example{Project: `{"permissions": {"allow": ["Read(/var/**)"], "deny": ["Read(/var/log/**)"]}}`}, AllFixes, ""},
		{"a page for its whole host", lint.Example{Project: `{"permissions": {"allow": ["WebFetch(https://a.test/docs)"]}}`}, AllFixes, `{"permissions": {"allow": []}}`},
		{"hint", lint.Example{User: `{"permissions": {"defaultMode": "bypassPermissions"}}`}, AllFixes, ""},
		{
			"a name twice", lint.Example{Project: `{"hooks": {"PostToolUse": [{"matcher": "Edit|Write|Update", "hooks": [{"type": "command", "command": "make fmt"}]}]}}`}, AllFixes,
			`{"hooks": {"PostToolUse": [{"matcher": "Edit|Write", "hooks": [{"type": "command", "command": "make fmt"}]}]}}`,
		},
		{"every project's script", lint.Example{User: `{"statusLine": {"type": "command", "command": "sh \"$CLAUDE_PROJECT_ROOT\"/a.sh"}}`}, AllFixes, ""},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			w, views := machineWith(test.files.AllFiles(), nil)
			fixed, _ := w.Fix(views[0], test.wanted)
			if got := strings.TrimSpace(fixed.File().Text); got != test.want && (test.want != "" || fixed != views[0]) {
				t.Errorf("got  %s\nwant %s", got, test.want)
			}
		})
	}
}

func TestAFixInTheUserFileStartsFromHome(t *testing.T) {
	files := lint.Example{User: `{"statusLine": {"type": "command", "command": "hooks/a.sh"}}`, Files: []lint.ExampleFile{{Path: "/home/dev/.claude/hooks/a.sh", Text: "#!/bin/sh\n"}}}
	w, views := machineWith(files.AllFiles(), map[string]string{"dir": "/home/dev"})
	if fixed, _ := w.Fix(views[0], AllFixes); !strings.Contains(fixed.File().Text, `"~/.claude/hooks/a.sh"`) {
		t.Errorf("fixed to %s", fixed.File().Text)
	}
}

// Unsafe fixes may mend an allow rule, so the calls are judged in the mode where only restrictions count.
func TestNoFixTakesARestrictionAway(t *testing.T) {
	applied, lost := 0, 0
	for seed := range uint64(400) {
		g, family := generator{rand.New(rand.NewPCG(seed, 1))}, int(seed%5/2)
		lists := map[string][]string{}
		for range 2 + g.IntN(10) {
			list := g.pick("allow", "ask", "deny")
			// A restriction that is reported as broken may be replaced by what it meant.
			if rule := g.rule(family); list == "allow" || !permission.Parse(rule, permission.Deny).Doubtful() {
				lists[list] = append(lists[list], rule)
			}
		}
		text := permissionsText(lists)
		if g.IntN(3) == 0 {
			text = strings.Replace(text, `"ask"`, `"Ask"`, 1)
		}
		w, views := machineWith(lint.Example{Project: text}.AllFiles(), nil)
		fixed, count := w.Fix(views[0], AllFixes)
		applied += count
		before, after := views[0].Snapshot.Policy(), fixed.Snapshot.Policy()
		calls := callsAround(before, after)
		for range 20 {
			calls = append(calls, g.call(family))
		}
		before, after = before.With(before.Rules, permission.ModeBypass), after.With(after.Rules, permission.ModeBypass)
		for _, call := range calls {
			if was, is := before.Decide(call), after.Decide(call); was.Rule != nil && is.Decision.Strictness() < was.Decision.Strictness() {
				if lost++; lost <= 3 {
					t.Errorf("seed %d: %s turns from %s to %s\n%s\nbecame\n%s", seed, call, was.Decision, is.Decision, text, fixed.File().Text)
				}
				break
			}
		}
	}
	if lost > 0 || applied < 300 {
		t.Errorf("%d files lost a restriction to %d fixes", lost, applied)
	}
}
