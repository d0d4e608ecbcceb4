package conformance

import (
	"fmt"
	"testing"

	"settings-ls/analysis/permission"
	"settings-ls/analysis/settings"
)

type decisionCase struct {
	Case
	Calls    []Call
	Observed struct{ Decisions []permission.Decision }
}

func (c decisionCase) decide() (decisions []permission.Decision) {
	session := c.Start()
	for _, call := range c.Calls {
		decisions = append(decisions, Outcome(session.Decide(permission.Call(call))))
	}
	return decisions
}

func TestDecisions(t *testing.T) {
	Run(t, "decisions", Read[decisionCase](t, "decisions"), func(_ *testing.T, c decisionCase, m *Mismatches) {
		for i, got := range c.decide() {
			if want := c.Observed.Decisions[i]; got != want && got != permission.Undecided {
				m.Addf("%s: got %s, want %s", c.Calls[i], got, want)
			}
		}
	})
}

func TestUnknownCalls(t *testing.T) {
	var unknown []string
	for _, c := range Read[decisionCase](t, "decisions") {
		for i, got := range c.decide() {
			if got == permission.Undecided {
				unknown = append(unknown, fmt.Sprintf("%s | %s | %s", c.Name, c.Observed.Decisions[i], c.Calls[i]))
			}
		}
	}
	comparePinned(t, "unknown-calls.txt", unknown)
}

type terminalCase struct {
	Case
	Observed struct{ Mode string }
}

func TestTerminalMode(t *testing.T) {
	Run(t, "terminal", Read[terminalCase](t, "terminal"), func(_ *testing.T, c terminalCase, m *Mismatches) {
		if got := c.Start().Policy.Mode; got != c.Observed.Mode {
			m.Addf("starts in %s mode, want %s", got, c.Observed.Mode)
		}
	})
}

type grammarCase struct {
	Case
	Observed struct{ Verdict string }
}

func TestGrammar(t *testing.T) {
	Run(t, "grammar", Read[grammarCase](t, "grammar"), func(_ *testing.T, c grammarCase, m *Mismatches) {
		rules := settings.Load(c.Env()).Rules()
		switch verdict := c.Observed.Verdict; {
		case (len(rules) == 0) != (verdict == "skipped"):
			m.Addf("Claude Code's verdict is %s, but %d rules are in force", verdict, len(rules))
		case verdict == "warned" && rules[0].Problem == permission.NoProblem:
			m.Addf("Claude Code warns, but the rule has no problem")
		}
	})
}
