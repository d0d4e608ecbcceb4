package permission

import (
	"strings"
	"testing"

	"settings-ls/analysis/source"
	"settings-ls/analysis/vfs"
)

var (
	projectFile = source.NewFile("/repo/.claude/settings.json", "")
	userFile    = source.NewFile("/home/dev/.claude/settings.json", "")
)

// newRule reads "deny Read(.env)", or "user deny Read(.env)" for a rule in the user file.
func newRule(text string) *Rule {
	rule := &Rule{Anchor: "/repo", Span: source.Span{File: projectFile}}
	if rest, ok := strings.CutPrefix(text, "user "); ok {
		text, rule.Anchor, rule.Span.File = rest, "/home/dev/.claude", userFile
	}
	list, text, _ := strings.Cut(text, " ")
	rule.List = map[string]List{"allow": Allow, "ask": Ask, "deny": Deny}[list]
	rule.Pattern = Parse(text, rule.List)
	return rule
}

func newPolicy(rules ...string) *Policy {
	files := vfs.NewMemory()
	files.MkdirAll("/repo")
	files.MkdirAll("/srv")
	p := &Policy{Dir: "/repo", Home: "/home/dev", ConfigDir: "/home/dev/.claude", FS: files}
	for _, text := range rules {
		p.Rules = append(p.Rules, newRule(text))
	}
	return p
}

func mustCall(t testing.TB, text string) Call {
	t.Helper()
	call, err := ParseCall(text)
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return call
}

func (r *Rule) label() string {
	if r.Span.File == userFile {
		return "user " + r.List.String() + " " + r.Text
	}
	return r.List.String() + " " + r.Text
}
