package diff

import (
	"strings"
	"testing"

	"settings-ls/analysis/target"
)

func TestRuleVerdicts(t *testing.T) {
	rules := func(text string) (entries []listed) {
		for entry := range strings.SplitSeq(text, " ¦ ") {
			if list, rule, ok := strings.Cut(entry, " "); ok {
				entries = append(entries, listed{list, rule})
			}
		}
		return entries
	}
	for want, cases := range map[Verdict][][3]string{
		ShownLooser: {
			{"allow Bash(make *)", "allow Bash(*) ¦ deny Bash(curl *)", "Bash(foo --bar)"},
			{"ask Read(secrets/**)", "deny Read(secrets/*.txt)", "Read(sub/secrets/notes.txt)"},
			{"allow Bash(node *)", "allow Bash(node *) ¦ allow Bash(node a.js)", "Bash(node a.js)"},
			{"ask Bash(make *)", "", "Bash(make foo)"},
			{"deny Read(~/.ssh/**)", "", "Read(~/.ssh/notes.txt)"},
			{"deny Read(~/a) ¦ deny Read(//home/**)", "deny Read(//home/**)", "Read(~/a)"},
			{"deny Read(*.key)", "deny Read(*.key) ¦ deny Read(!a.key)", "Read(a.key)"},
			{"deny Bash(git *)", "deny Bash(git *) ¦ ask Bash(git push:*)", "Bash(git push)"},
			{"deny Bash(sudo *)", "deny Bash(sudo *) ¦ ask Bash(make a)", "Bash(sudo make a)"},
			{"deny Bash(curl * | sh)", "deny Bash(curl * | sh) ¦ ask Bash(curl *)", "Bash(curl foo | sh)"},
			{"allow Bash(make a && cargo b) ¦ allow Bash(make *) ¦ ask Bash(cargo *)", "allow Bash(make a && cargo b) ¦ ask Bash(cargo *)", "Bash(make a && cargo b)"},
		},
		CannotShow: {
			{"deny Read(./.env) ¦ deny Read(**/.env)", "deny Read(./.env)"},
			{"deny Edit(dist/**)", "deny Edit(dis*)"},
			{"", "allow Edit(C:/**)"},
			{`deny Read(~\.ssh\**)`, ""},
			{"ask WebFetch", "ask WebFetch ¦ allow WebFetch(domain:a.test)"},
		},
		NoLooser: {
			{"", "deny Bash(curl * | sh) ¦ deny Bash(sudo *) ¦ ask Bash(git push:*)"},
			{"deny Bash(curl * | sh) ¦ ask Bash(git push:*)", "deny Bash(curl * | sh) ¦ ask Bash(git push *)"},
			{"deny Bash(curl * | sh) ¦ ask Bash(git *)", "deny Bash(curl * | sh) ¦ ask Bash(git *) ¦ ask Bash(git gc)"},
			{"allow Bash(make *) ¦ deny Read(a) ¦ deny Read(b)", "deny Read(b) ¦ deny Read(a) ¦ allow Bash(make:*) ¦ deny Bash(curl *)"},
			{"deny Bash(git push:*) ¦ allow Bash(node:*) ¦ allow Bash", "deny Bash(git push *) ¦ allow Bash(node *) ¦ allow Bash(*)"},
			{"allow Bash(git *) ¦ deny Bash(rm *)", "allow Bash(git status) ¦ deny Bash(rm *) ¦ ask Bash(git push:*)"},
			{"ask Bash(git push:*) ¦ ask Bash(git gc) ¦ ask Read(a)", "deny Bash(git *) ¦ deny Read(a)"},
			{"deny Read(./.env)", "deny Read(**/.env*)"},
			{"deny Read(*.key) ¦ deny Read(!a.key) ¦ deny Read(!b.key)", "deny Read(*.key) ¦ deny Read(!a.key)"},
			{"deny Bash(rm *) ¦ deny Write(a)", "deny Bash(rm *) ¦ allow Bash(rm a)"},
		},
	} {
		for _, test := range cases {
			for _, m := range []machine{{home: "/home/dev", dir: "/repo"}, {home: "/Users/b", dir: "/Users/b/app"}} {
				changes := Compare(m.load(rules(test[0])), m.load(rules(test[1])), false)
				changes = InOrder(changes)
				if got := VerdictOf(changes); got != want || want == ShownLooser && changes[0].Call != test[2] {
					t.Errorf("%q to %q in %s: %s, want %s %s: %+v", test[0], test[1], m.dir, got, want, test[2], changes)
				}
			}
		}
	}
}

func TestRulesOfOtherSystemsCount(t *testing.T) {
	m := machine{home: "/home/dev", dir: "/repo"}
	for _, os := range []target.OS{target.Linux, target.Windows} {
		verdict := func(before, after []listed) Verdict {
			return VerdictOf(Compare(m.load(before).On(target.On(os)), m.load(after).On(target.On(os)), false))
		}
		for _, rule := range []string{"Edit(C:/data/**)", `Edit(~\notes\**)`, `Edit(\src\**)`, "Edit(//data/**)", `Edit(\[id\]/**)`} {
			deny, allow := []listed{{"deny", rule}}, []listed{{"allow", rule}}
			if verdict(deny, nil) == NoLooser || verdict(nil, allow) == NoLooser || verdict(nil, deny) != NoLooser || verdict(allow, nil) != NoLooser {
				t.Errorf("%s is misjudged on %s", rule, os)
			}
		}
		everywhere, windowsOnly := []listed{{"deny", "Read(~/.ssh/**)"}}, []listed{{"deny", `Read(~\.ssh\**)`}}
		if verdict(everywhere, windowsOnly) == NoLooser || verdict(windowsOnly, everywhere) != NoLooser {
			t.Errorf("a change of slashes is misjudged on %s", os)
		}
	}
}
