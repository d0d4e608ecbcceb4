package values

import (
	"slices"
	"strings"

	"settings-ls/analysis/display"
	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/lint"
	"settings-ls/analysis/settings"
	"settings-ls/schema"
)

var unknownName = &lint.Check{
	ID:       "unknown-name",
	Severity: lint.Warning,
	Kinds:    []*settings.Kind{settings.SettingsKind, settings.SkillKind, settings.CommandKind, settings.AgentKind},
	Summary:  "A value nearly names an agent, output style, skill or MCP server, and so finds none.",
	Why: "Names are exact, and Claude Code goes on without what it cannot find. An agent or style goes by the `name` in its front matter, a " +
		"skill by its folder, and what a plugin brings has the plugin's name in front. `skillOverrides` passes over the skills of plugins. " +
		"An agent or style that is merely absent may be in someone's own files, and gets an info.",
	Bad:  lint.Example{Project: `{ "agent": "reviewer" }`, Files: exampleAgent},
	Good: lint.Example{Project: `{ "agent": "code-reviewer" }`, Files: exampleAgent},
	Run:  checkNames,
}

var exampleAgent = []lint.ExampleFile{{Path: "/repo/.claude/agents/reviewer.md", Text: "---\nname: code-reviewer\ndescription: Reviews changes\n---\nReview the change."}}

// A reference is a key whose values name something.
type reference struct {
	sort schema.Holding
	// lost is the consequence of naming nothing.
	lost string
	// tolerated are the misses that Claude Code overlooks, or that are not worth a word.
	tolerated []lint.Miss
}

// references are by the key's path, in whichever kind of file has it.
var references = map[string]reference{
	"agent":                          {schema.HoldsAgent, "Claude Code runs without the agent and its limits", []lint.Miss{lint.Unprefixed}},
	"outputStyle":                    {schema.HoldsStyle, "the default style applies", nil},
	"skills[]":                       {schema.HoldsSkill, "the agent starts without it", []lint.Miss{lint.Absent, lint.Unprefixed, lint.Label}},
	"mcpServers[]":                   {schema.HoldsServer, "this entry does nothing", []lint.Miss{lint.Absent}},
	"allowedMcpServers[].serverName": {schema.HoldsServer, "this entry does not allow it", []lint.Miss{lint.Absent, lint.Unprefixed}},
	"deniedMcpServers[].serverName":  {schema.HoldsServer, "this entry does not block it", []lint.Miss{lint.Absent}},
}

var nouns = map[schema.Holding]string{schema.HoldsAgent: "agent", schema.HoldsStyle: "output style", schema.HoldsSkill: "skill", schema.HoldsServer: "server"}

func checkNames(p *lint.Pass) {
	visible := map[schema.Holding][]lint.Name{}
	resolve := func(sort schema.Holding, text string) lint.NearMiss {
		if visible[sort] == nil {
			visible[sort] = lint.NamesOf(p, sort)
		}
		return lint.Resolve(text, visible[sort])
	}
	for _, value := range p.Document.ValuesHolding(schema.HoldsAgent, schema.HoldsStyle, schema.HoldsSkill, schema.HoldsServer) {
		key := p.Document.KeyOf(value.Node)
		if key == nil || value.Str() == "" {
			continue
		}
		// Only the built-in styles are found in any case.
		isBuiltIn := slices.ContainsFunc(key.Examples, func(name string) bool { return strings.EqualFold(name, value.Text) })
		if ref, ok := references[key.Path]; ok && !isBuiltIn {
			reportMiss(p, value.Node, ref, resolve(ref.sort, value.Text))
		}
	}
	for _, override := range p.Document.Lookup("skillOverrides").Members() {
		switch miss := resolve(schema.HoldsSkill, override.Name); {
		case settings.IsComment(override.Name):
		case miss.Meant.Document == nil || !miss.Meant.Document.InPlugin():
			reportMiss(p, override.Node.Key, reference{schema.HoldsSkill, "this entry does nothing", []lint.Miss{lint.Absent}}, miss)
		case override.Text != "on" && (miss.Miss == lint.NoMiss || miss.Miss == lint.Unprefixed):
			d := lint.Diagnostic{
				Span: override.Node.Key.Span, Consequence: "`skillOverrides` does not apply to the skills of plugins, so this one stays listed and usable",
				Remedy: "deny " + display.Code("Skill("+miss.Meant.Text+")") + ", or switch the plugin off",
			}
			if miss.Miss == lint.Unprefixed {
				d.Severity = lint.Info // it may be about a personal skill of that name
			}
			p.Report(d)
		}
	}
}

func reportMiss(p *lint.Pass, n *jsonc.Node, ref reference, miss lint.NearMiss) {
	if miss.Miss == lint.NoMiss || slices.Contains(ref.tolerated, miss.Miss) || !p.Snapshot.StatusOf(n).InForce() {
		return
	}
	d := lint.Diagnostic{Span: n.Span, Severity: miss.Severity(p), Consequence: miss.Cause(nouns[ref.sort]) + ", so " + ref.lost}
	if miss.Miss == lint.Absent {
		d.Consequence, d.Remedy = d.Consequence+" unless it is defined elsewhere", "check the name"
	} else {
		d.Remedy, d.Fixes = "did you mean "+display.Code(miss.Meant.Text)+"?", lint.UnsafeFix("Change to "+miss.Meant.Text, lint.Replacing(n, miss.Meant.Text))
	}
	p.Report(d)
}
