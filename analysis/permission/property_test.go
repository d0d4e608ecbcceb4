package permission

import (
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"
)

// A generator draws rules and calls from a vocabulary small enough for them to meet.
type generator struct{ *rand.Rand }

// The rules and calls of one policy are all of one family.
const (
	commands = iota
	paths
	exceptions
	otherTools
	families
)

func (g generator) pick(choices ...string) string { return choices[g.IntN(len(choices))] }

func (g generator) command() string {
	command := g.pick("make", "make", "git", "npm run", "find .", "cat", "watch make")
	for range g.IntN(3) {
		command += " " + g.pick("lint", "push", "test", "test:unit", "-delete", "main", `"lint"`, "a.txt")
	}
	if g.IntN(5) == 0 {
		command = g.pick("sudo ", "timeout 5 ", "CI=1 ", "FOO=1 ", "./", "xargs ", "cd ./src && ") + command
	}
	if g.IntN(6) == 0 {
		command += g.pick(" 2>&1", " > out", " $X", " $(pwd)", ` "in $(pwd)"`, ` "in $(make lint)"`, " && make lint", " | wc", "; git push", " # note")
	}
	return command
}

func (g generator) path(names ...string) string {
	path := g.pick(names...)
	for range g.IntN(3) {
		path += "/" + g.pick(names...)
	}
	return path
}

func (g generator) rule(family int) string {
	var text string
	switch family {
	case commands:
		words := strings.Fields(g.command())
		if g.IntN(5) == 0 {
			words[g.IntN(len(words))] = "*"
		}
		text = "Bash(" + strings.Join(words, " ") + g.pick("", "", " *", " *", ":*", "*") + ")"
		if g.IntN(25) == 0 {
			text = g.pick("Bash", "Bash(*)", "Bash(**)", "B*", "Bash(timeout:*)")
		}
	case paths:
		text = g.pick("Read", "Edit", "Edit") + "(" + g.pick("", "", "", "/", "./", "//", "//repo/", "~/", "!") +
			g.path("src", "src", "a.txt", "*.txt", "*", "**", "?.txt", "[ab].txt", "a*") + g.pick("", "", "/", "/**") + ")"
		if g.IntN(12) == 0 {
			text = g.pick("Read", "Edit", "Write", "Read(*)", "Edit(*)", "*")
		}
	case exceptions: // they act only within one list
		return g.pick("deny", "deny", "deny", "allow") + " Read(" + g.pick("", "", "!") + g.pick("*.txt", "a.txt", "a*", "src", "src/*", "src/a.txt", "src/", "*") + ")"
	case otherTools:
		text = g.pick(
			"WebFetch(domain:"+g.pick("", "*.", "www.", "w*.")+g.pick("a.test", "b.a.test", "a.*", "test")+")", "WebFetch(domain:*)", "WebFetch", "Web*",
			"mcp__"+g.pick("docs", "docs2", "*", "docs*")+g.pick("", "__*", "__get", "__get*", "__get(id:1)", "__get(id:*)"),
			"Skill("+g.pick("ship", "ship-prod", "ship *", "sh:*")+")", "Skill", "Agent", "Agent(Explore)", "Agent(model:*)", "Agent(model:opus)",
		)
	}
	return g.pick("", "", "", "user ") + g.pick("allow", "allow", "ask", "deny") + " " + text
}

func (g generator) call(family int) Call {
	switch family {
	case commands:
		return NewCall("Bash", g.command())
	case paths, exceptions:
		path := g.pick("/repo/", "/repo/", "/srv/", "/home/dev/", "/home/dev/.claude/") + g.path("src", "a.txt", "b.txt", "ab", "x")
		if g.IntN(3) == 0 {
			return NewCall("Bash", g.pick("cat ", "echo hi > ")+path)
		}
		return NewCall(g.pick("Read", "Edit", "Write", "NotebookEdit"), path)
	}
	return NewCall("WebFetch", "https://"+g.pick("", "www.", "x.www.")+g.pick("a.test", "b.a.test", "a.example"))
}

// eachPolicy runs a test on generated policies, each with calls that bear on its rules.
func eachPolicy(count int, test func(p *Policy, calls func() []Call)) {
	g := generator{rand.New(rand.NewPCG(1, 2))}
	for i := range count {
		var rules []string
		for range 2 + g.IntN(7) {
			rules = append(rules, g.rule(i%families))
		}
		p := newPolicy(rules...)
		p.Mode = g.pick(ModeDefault, ModeDefault, ModeAcceptEdits, ModeBypass)
		p.Surface = Surface(g.IntN(2))
		if g.IntN(4) == 0 {
			p.AdditionalDirs = []string{"/srv"}
		}
		test(p, sync.OnceValue(func() (calls []Call) {
			for _, rule := range p.Rules {
				calls = append(calls, p.Examples(rule)...)
			}
			for range 25 {
				calls = append(calls, g.call(i%families))
			}
			return calls
		}))
	}
}

func labels(rules []*Rule) string {
	var text strings.Builder
	for _, rule := range rules {
		text.WriteString("\n\t" + rule.label())
	}
	return text.String()
}

func TestRemovingACoveredRuleChangesNoDecision(t *testing.T) {
	covered := 0
	eachPolicy(2000, func(p *Policy, calls func() []Call) {
		for i, narrow := range p.Rules {
			at := slices.IndexFunc(p.Rules, func(broad *Rule) bool { return p.Covers(broad, narrow).Answer == Yes })
			if at < 0 {
				continue
			}
			covered++
			without := p.With(slices.Delete(slices.Clone(p.Rules), i, i+1), p.Mode)
			for _, call := range calls() {
				if before, after := p.Decide(call).Decision, without.Decide(call).Decision; before != after {
					t.Errorf("%s covers %s, but without it %s goes from %s to %s:%s", p.Rules[at].label(), narrow.label(), call, before, after, labels(p.Rules))
					break
				}
			}
		}
	})
	if covered < 600 {
		t.Errorf("only %d rules were covered, too few to mean anything", covered)
	}
}

func TestIndexMissesNoCoverer(t *testing.T) {
	eachPolicy(9000, func(p *Policy, _ func() []Call) {
		for _, narrow := range p.Rules {
			var found []*Rule
			for broad := range p.Coverers(narrow) {
				if slices.Contains(found, broad) {
					t.Errorf("%s is yielded twice for %s", broad.label(), narrow.label())
				}
				found = append(found, broad)
			}
			for i, broad := range p.Rules {
				isRepeat := slices.ContainsFunc(p.Rules[:i], func(earlier *Rule) bool { return earlier.label() == broad.label() })
				if !isRepeat && p.Covers(broad, narrow).Answer >= Partly && !slices.Contains(found, broad) {
					t.Errorf("%s covers %s, but the index does not offer it", broad.label(), narrow.label())
				}
			}
		}
	})
}

func TestEveryWorkingRuleHasAnExample(t *testing.T) {
	eachPolicy(1500, func(p *Policy, _ func() []Call) {
		for _, rule := range p.Rules {
			alone := p.With([]*Rule{rule}, ModeDefault)
			if rule.Problem == NoProblem && !strings.ContainsAny(rule.Text, "$#") && len(alone.Examples(rule)) == 0 {
				t.Errorf("no example for %s", rule.label())
			}
		}
	})
}
