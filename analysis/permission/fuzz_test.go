package permission

import (
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"

	"settings-ls/analysis/powershell"
	"settings-ls/analysis/target"
)

func FuzzParse(f *testing.F) {
	for _, seed := range []string{
		"", "Bash", `Bash(a\(b\) *)`, "Bash(git * main:*)", "Bash(a | b && (c))", "Bash(for i in 1)", `Read(./[a-\]*/**/\?)`, "Edit(!/**/)",
		"Read(//É/[é-ü]?)", "WebFetch(domain:*.bücher.test.)", "mcp__s__t(id:*)", "mcp__*", "Skill(/a *)", "Agent(model: *)", "PowerShell(Get-*)", "Cd(~/a)",
		`Read(file_path:/a\b)`, "Edit(file_path:[)",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, list := range []string{"allow ", "ask ", "deny "} {
			p := newPolicy(list+text, list+text)
			rule := p.Rules[0]
			if rule.Text != text || !rule.Dead() && rule.Kind == Nothing && !rule.Doubtful() {
				t.Errorf("%q has text %q, kind %d and problem %d", text, rule.Text, rule.Kind, rule.Problem)
			}
			if !rule.Dead() && rule.Kind != Nothing && !rule.Exception && p.Covers(rule, p.Rules[1]).Answer != Yes {
				t.Errorf("%s does not cover its repeat", rule.label())
			}
			if p.Describe(rule, func(text string) string { return text }) == "" {
				t.Errorf("%s has no description", rule.label())
			}
			if miss, ok := p.Miss(rule); ok && p.Matches(rule, miss) {
				t.Errorf("%s matches its near miss %s", rule.label(), miss)
			}
		}
	})
}

// FuzzGlob holds the matcher to a regular expression, and the index to the matcher.
func FuzzGlob(f *testing.F) {
	f.Add("git * main", "git push origin main")
	f.Add("*a*a*a*a*a*a*b", strings.Repeat("a", 60))
	f.Add("ab*ba", "aba")
	f.Add(`say "hello*/x`, `say "hello* there/x`)
	f.Fuzz(func(t *testing.T, pattern, text string) {
		if !utf8.ValidString(pattern) || !utf8.ValidString(text) || len(pattern) > 200 {
			t.Skip()
		}
		want := regexp.MustCompile(`(?s)^` + strings.ReplaceAll(regexp.QuoteMeta(pattern), `\*`, ".*") + `$`).MatchString(text)
		if got := glob(pattern).contains(literal(text)); got != want {
			t.Errorf("%q on %q: got %v, want %v", pattern, text, got, want)
		}
		needed, present := termsOf(pattern), termsOf(string(literal(text)))
		if want && (!needed.among(&present, &terms{}) || !strings.Contains(present.text, needed.word)) {
			t.Errorf("%q matches %q, which lacks some of its terms", pattern, text)
		}
	})
}

func FuzzDecide(f *testing.F) {
	f.Add("Bash(make *)", `Bash(X=1; time -p ! make "a $HOME" <<< b | sudo -u x tee >(wc) &)`)
	f.Add("Bash(git commit *)", "Bash(git commit -m \"$(cat <<'EOF'\nhi\nEOF\n)\" && cd sub)")
	f.Add("Bash(sed *)", `Bash(xargs '' - ; sed -n '' -- ; nice '' a; find -path; uniq ''; env -S)`)
	f.Add("Read(a/**/b)", "Bash(for i in a; do cat a/$i/../b; done; case a in b) rm -r;; esac)")
	f.Add("Edit(*.txt)", "Write(../a.txt)")
	f.Add("WebFetch(domain:a.*)", "WebFetch(https://[::1]:80/)")
	f.Add("Agent(model:*)", `{"tool_name":"Agent","tool_input":{"model":1}}`)
	f.Fuzz(func(t *testing.T, rule, text string) {
		call, err := ParseCall(text)
		if err != nil {
			t.Skip()
		}
		if again, err := ParseCall(call.String()); err != nil || again.Subject() != call.Subject() {
			t.Errorf("%q prints as %q, which reads back as %q (%v)", text, call, again, err)
		}
		for _, list := range []string{"allow ", "ask ", "deny "} {
			p := newPolicy(list + rule)
			p.Mode = ModeAcceptEdits
			result := p.Decide(call)
			p.NearMisses(call, result)
			if result.Reason.Code == 0 || result.Decision == Denied && list != "deny " {
				t.Errorf("%s%s on %s: %s (%s)", list, rule, call, result.Decision, result.Reason)
			}
		}
	})
}

// FuzzPowerShell holds that no text hides a denied command, that a deny rule loosens nothing,
// that rules for Bash change nothing, and that without a bare rule only what was read in full is approved.
func FuzzPowerShell(f *testing.F) {
	f.Add("git *", "git -C . push 2>&1 | Out-Null; gc 'a b',c -Tail:3")
	f.Add("$x = 1", "$x = 1")
	f.Add("rm*", `if ($a) { del ~\* -r } else { "$(iex $b)" > C:\a }`)
	f.Add("& ./a.ps1:*", "<# a #> & ./a.ps1 @{a=@'\nb\n'@}")
	f.Add("Set-Content *", "gci | % Name; sc -Path .git/a -Value 1 && cd //a/b")
	f.Fuzz(func(t *testing.T, specifier, text string) {
		rule, call := "PowerShell("+specifier+")", NewCall("PowerShell", text)
		for _, os := range []target.OS{target.Linux, target.Windows} {
			decide := func(call Call, rules ...string) Decision {
				p := newPolicy(rules...)
				p.OS, p.Mode, p.Dir, p.Home = os, ModeAcceptEdits, os.FromDisk(p.Dir), os.FromDisk(p.Home)
				result := p.Decide(call)
				p.Suggest(call, result)
				return result.Decision
			}
			if got := decide(NewCall("PowerShell", "zap a\n"+text), "allow PowerShell", "deny PowerShell(zap *)"); got != Denied && got != Undecided {
				t.Errorf("on %s, %q after a denied command: %s", os, text, got)
			}
			before := decide(call)
			if got := decide(call, "deny "+rule); got != before && got != Denied && got != Undecided {
				t.Errorf("on %s, deny %s turns %q from %s to %s", os, rule, text, before, got)
			}
			if got := decide(call, "allow Bash", "deny Bash("+specifier+")"); got != before {
				t.Errorf("on %s, rules for Bash turn %q from %s to %s", os, text, before, got)
			}
			if pattern := Parse(rule, Allow); pattern.Kind == Command && pattern.Form != Exact && decide(call, "allow "+rule) == Allowed && !powershell.Parse(strings.TrimSpace(text)).Plain() {
				t.Errorf("on %s, %s approves %q, which is not plain", os, rule, text)
			}
		}
	})
}
