package files

import (
	"settings-ls/analysis/display"
	"settings-ls/analysis/lint"
	"settings-ls/analysis/settings"
)

var neverLoads = &lint.Check{
	ID:       "never-loads",
	Severity: lint.Warning,
	Kinds:    settings.AllKinds[1:],
	Topic:    lint.WholeFile,
	Summary:  "Claude Code never loads this skill, command, agent, MCP file or plugin.",
	Why: "It passes over such a file without a word. A skill is `skills/NAME/SKILL.md`, an agent needs a `name` and a `description`, `.mcp.json` " +
		"lies beside `.claude`, and hooks belong in `settings.json`. The finding is only an info for Markdown without front matter, which may " +
		"be a note, for a README, template or archive, and where policy or a namesake elsewhere takes the file's place.",
	Bad:  lint.Example{Files: []lint.ExampleFile{{Path: "/repo/.claude/skills/release.md", Text: exampleSkill}}},
	Good: lint.Example{Files: []lint.ExampleFile{{Path: "/repo/.claude/skills/release/SKILL.md", Text: exampleSkill}}},
	Run:  checkAbsence,
}

const exampleSkill = "---\ndescription: Tags a release\n---\nTag the release."

func checkAbsence(p *lint.Pass) {
	doc, absence := p.Document, p.Project.Snapshot.AbsenceOf(p.Document)
	d := lint.Diagnostic{Span: lint.Opening(p), Cause: absence.By}
	fields := p.Root.Members()
	if len(fields) == 0 && doc.Kind != settings.ManifestKind {
		d.Severity = lint.Info
	} else if len(fields) > 0 {
		d.Span = fields[0].Key.Span
	}
	if field := p.Root.Get(absence.Field); field != nil && absence.Field != "" {
		d.Span = lint.Brief(field)
	}
	never, by := "Claude Code never loads this "+doc.Kind.Name, ""
	if doc.Kind == settings.ManifestKind {
		never = "Claude Code never loads this plugin"
	}
	if absence.By != nil {
		d.Severity, by = lint.Info, display.Code(lint.ShortPath(p, absence.By.Path))
	}
	switch absence.Reason {
	case settings.Misplaced:
		d.Consequence, d.Remedy = "Claude Code never reads this path, so nothing here applies", "move the content to "+display.Code(lint.ShortPath(p, absence.Meant))
	case settings.LacksField:
		d.Consequence, d.Remedy = never+" without "+display.Code(absence.Field), "add that field, as text"
		if doc.Kind == settings.ServersKind {
			if lint.ServesPlugin(p) {
				return // a plugin may leave the key out
			}
			d.Remedy = "put the servers under that key"
		}
	case settings.BadName:
		d.Consequence, d.Remedy = never+", as its name has a colon or starts with a hyphen", "rename it"
	case settings.Shadowed:
		d.Consequence, d.Remedy = by+" is also named "+display.Code(doc.Name)+", and Claude Code loads only one of the two", "rename one"
	case settings.PluginsOnly:
		d.Consequence = never + ": `strictPluginOnlyCustomization` in " + by + " admits only those of plugins and policy"
	case settings.ManagedOnly:
		d.Consequence = "none of these servers starts while " + by + " exists"
	default:
		return // the fault has a finding of its own
	}
	p.Report(d)
}
