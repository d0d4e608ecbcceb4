package analysis

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"settings-ls/analysis/conformance"
	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/lint"
	"settings-ls/analysis/permission"
	"settings-ls/analysis/settings"
)

// callsAround returns calls that the policies' rules match or just miss, and some ordinary ones.
func callsAround(policies ...*permission.Policy) []permission.Call {
	calls := []permission.Call{
		permission.NewCall("Bash", "make build"), permission.NewCall("Read", "/srv/a.txt"), permission.NewCall("Write", "a.txt"),
		permission.NewCall("WebFetch", "https://a.test"),
	}
	for _, policy := range policies {
		for _, rule := range policy.Rules {
			calls = append(calls, policy.Examples(rule)...)
			if miss, ok := policy.Miss(rule); ok {
				calls = append(calls, miss)
			}
		}
	}
	return calls
}

// checkSafeFixesLoosenNothing spares a dropped file, whose repair brings its allow rules into force.
func checkSafeFixesLoosenNothing(t *testing.T, w *Workspace, view *View) {
	t.Helper()
	if view.Document == nil || view.Document.State != settings.Loaded {
		return
	}
	fixed, _ := w.Fix(view, SafeFixes)
	before, after := view.Snapshot.Policy(), fixed.Snapshot.Policy()
	order := []permission.Decision{permission.Allowed, permission.Undecided, permission.Asked, permission.Denied}
	for _, call := range callsAround(before, after) {
		if was, is := before.Decide(call).Decision, after.Decide(call).Decision; slices.Index(order, is) < slices.Index(order, was) {
			t.Errorf("safe fixes in %s turn %s from %s to %s", view.Path(), call, was, is)
		}
	}
}

func permissionsText(lists map[string][]string) string {
	var members []string
	for _, name := range []string{"allow", "ask", "deny"} {
		quoted := make([]string, len(lists[name]))
		for i, rule := range lists[name] {
			quoted[i] = "\n      " + jsonc.Quote(rule)
		}
		members = append(members, fmt.Sprintf("\n    %q: [%s\n    ]", name, strings.Join(quoted, ",")))
	}
	return "{\n  \"permissions\": {" + strings.Join(members, ",") + "\n  }\n}\n"
}

// A generator draws rules and calls from so few words that they often overlap.
type generator struct{ *rand.Rand }

func (g generator) pick(choices ...string) string { return choices[g.IntN(len(choices))] }

func (g generator) command() string {
	return g.pick("", "", "", "", "", "timeout 5 ", "CI=1 ", "FOO=1 ", "sudo ", "xargs ") + g.pick("make", "make", "git push", "find .", "watch make") +
		g.pick("", "", " a", " a", " a b", " 'a'", " -delete", " $(make b)", " a && make b", " a | make b", " > src/a.txt")
}

func (g generator) path() string {
	return g.pick("", "", "", "./", "/", "~/", "//repo/") + g.pick("", "", "src/", "src/", "src/a/", "**/", "*/") + g.pick("a.key", "*.key", "a.txt", "*", "**", "src", "a/")
}

func (g generator) rule(family int) string {
	switch n := g.IntN(20); {
	case n == 0:
		return g.pick("Bash", "Bash(*)", "Read", "Read(*)", "Edit", "Edit(*)", "Write", "WebFetch", "Web*")
	case family == 0:
		return "Bash(" + g.command() + g.pick("", "", " *", " *", ":*", "*", " * b") + ")"
	case family == 1 && n < 4:
		return g.pick("Read", "Edit") + "(!" + g.pick("a.key", "*.key", "src", "src/a.txt") + ")"
	case family == 1:
		return g.pick("Read", "Edit") + "(" + g.path() + ")"
	case n < 10:
		return "WebFetch(domain:" + g.pick("*", "a.test", "A.test", "*.a.test", "b.a.test", "*.test") + ")"
	}
	return g.pick("mcp__s", "mcp__s__*", "mcp__s__get", "mcp__s__get*", "Skill(ship)", "Skill(ship *)", "Skill(/ship)", "Agent(Plan)", "Agent")
}

func (g generator) call(family int) permission.Call {
	if family == 0 {
		return permission.NewCall("Bash", g.command()+g.pick("", "", " b", "b"))
	}
	file := g.pick("/repo/", "/repo/", "/repo/sub/", "/home/dev/", "/srv/") + g.pick("", "src/", "src/a/", "b/src/") + g.pick("a.key", "b.key", "a.txt")
	if tool := g.pick("Read", "Edit", "Write", "Bash"); tool != "Bash" {
		return permission.NewCall(tool, file)
	}
	return permission.NewCall("Bash", g.pick("cat ", "echo a > ", "rm ")+file)
}

// Each file is tidied by itself, and then judged alone and with the others, from two folders and in several modes.
func TestTidyingChangesNoDecision(t *testing.T) {
	removed := 0
	for seed := range uint64(300) {
		g, family := generator{rand.New(rand.NewPCG(seed, 0))}, int(seed%5/2)
		var original, tidied []lint.ExampleFile
		for _, layer := range []string{"user", "project", "local"} {
			lists := map[string][]string{}
			for range g.IntN(14) {
				list := g.pick("allow", "allow", "ask", "deny")
				// Mending a broken restriction is safe too, but is meant to change decisions.
				if rule := g.rule(family); list == "allow" || !permission.Parse(rule, permission.Deny).Dead() {
					lists[list] = append(lists[list], rule)
				}
			}
			original = append(original, lint.ExampleFile{Path: conformance.ShortNames[layer], Text: permissionsText(lists)})
		}
		w, views := machineWith(original, nil)
		for _, view := range views {
			fixed, count := w.Fix(view, SafeFixes)
			removed += count
			tidied = append(tidied, lint.ExampleFile{Path: view.Path(), Text: fixed.File().Text})
		}
		first, options := g.IntN(3), map[string]string{"dir": g.pick("/repo", "/repo", "/repo/sub")}
		last := []int{first + 1, 3}[g.IntN(2)]
		mode := g.pick(permission.ModeDefault, permission.ModeDefault, permission.ModeAcceptEdits, permission.ModeDontAsk, permission.ModeBypass)
		policyOf := func(files []lint.ExampleFile) *permission.Policy {
			w, _ := machineWith(files[first:last], options)
			policy := w.Snapshot().Policy()
			return policy.With(policy.Rules, mode)
		}
		before, after := policyOf(original), policyOf(tidied)
		calls := callsAround(before)
		for range 40 {
			calls = append(calls, g.call(family))
		}
		for _, call := range calls {
			if was, is := before.Decide(call).Decision, after.Decide(call).Decision; was != is {
				t.Fatalf("seed %d, %s mode, in %s: %s turns from %s to %s\n%v\nbecame\n%v", seed, mode, options["dir"], call, was, is, original[first:last], tidied[first:last])
			}
		}
	}
	if removed < 300 {
		t.Errorf("only %d rules were removed, which tests little", removed)
	}
}

func TestPlantedDeadRulesAreAllFound(t *testing.T) {
	kinds := []string{
		"Bash(task%d run)", "Bash(tool%d build --release)", "Bash(git push origin topic%d)", "Read(//srv/data%d/a/**)", "mcp__server%d__get",
		"WebFetch(domain:a%d.evil.test)", "Bash(do step%d)", "Bash(step%d *:*)", "Write(out%d/**)", "WebFetch(https://a%d.test)",
		"Bash(step%d | head)", "Read($HOME/a%d)", "bash(step%d)", "Bash(step%d <<END", "Edit(.git/a%d)", "Edit(/Users/ana/a%d)",
		"Bash(cd * && step%d)", "mcp__server%d(*)", "Read(a%d.{js,ts})", "Bash(make deploy%d)",
	}
	var allow []string
	for i := range 200 {
		for _, live := range []string{"Bash(task%d run)", "Bash(tool%d build:*)", "Read(//srv/data%d/**)", "mcp__server%d", "WebFetch(domain:a%d.test)"} {
			allow = append(allow, fmt.Sprintf(live, i))
		}
	}
	random := rand.New(rand.NewPCG(1, 2))
	var want []string
	for i := range 100 {
		want = append(want, fmt.Sprintf(kinds[i%len(kinds)], i))
		allow = slices.Insert(allow, random.IntN(len(allow)), want[i])
	}
	_, views := machineWith([]lint.ExampleFile{
		{Path: conformance.ShortNames["project"], Text: permissionsText(map[string][]string{"ask": {"Bash(make deploy*)"}, "deny": {"Bash(git push *)", "WebFetch(domain:*.evil.test)"}})},
		{Path: conformance.ShortNames["local"], Text: permissionsText(map[string][]string{"allow": allow})},
	}, nil)
	var got []string
	for _, d := range views[1].Diagnostics().Diagnostics {
		got = append(got, views[1].Tree().Root.At(d.Span.Start).Text)
	}
	slices.Sort(want)
	if slices.Sort(got); !slices.Equal(got, want) {
		t.Errorf("found %q\nplanted %q", got, want)
	}
}

func TestThousandsOfRemovalsTakeFewPasses(t *testing.T) {
	allow := []string{"Bash(make *)"}
	for i := range 5000 {
		allow = append(allow, fmt.Sprintf("Bash(make target%d)", i/2))
	}
	w, views := machineWith([]lint.ExampleFile{{Path: conformance.ShortNames["local"], Text: permissionsText(map[string][]string{"allow": allow})}}, nil)
	view := views[0]
	for range 2 {
		view, _ = w.fixOnce(view, SafeFixes, fixHistory{})
	}
	if got, want := view.File().Text, permissionsText(map[string][]string{"allow": allow[:1]}); got != want {
		t.Errorf("after two passes, %d rules are left:\n%.400s", len(view.Document.Rules), got)
	}
}

func TestAnOddRuleGetsOneFinding(t *testing.T) {
	for seed := range uint64(800) {
		file := conformance.OddRule(seed)
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Log(file.Text)
			w, views := machineWith([]lint.ExampleFile{file}, nil)
			if found := views[0].Diagnostics().Diagnostics; len(found) > 1 || len(found) == 0 && views[0].Document.Rules[0].Dead() {
				t.Errorf("%d findings", len(found))
			}
			checkFixes(t, w, views[0])
		})
	}
}
