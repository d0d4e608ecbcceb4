package files

import (
	"slices"
	"strings"

	"settings-ls/analysis/display"
	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/lint"
	"settings-ls/analysis/settings"
	"settings-ls/analysis/target"
)

var neverLoads = &lint.Check{
	ID:       "never-loads",
	Severity: lint.Warning,
	Kinds:    settings.AllKinds[1:],
	Topic:    lint.WholeFile,
	Summary:  "Claude Code never loads this skill, command, agent, MCP file or plugin.",
	Why: "It passes over such a file without a word. A skill is `skills/NAME/SKILL.md`, an agent needs a `name` and a `description`, `.mcp.json` " +
		"lies beside `.claude`, and hooks belong in `settings.json`. The finding is only an info for Markdown without front matter, which may " +
		"be a note, for a template, an archive or another tool's file, for all but the first of a group of nested skills, and where policy or a namesake takes the file's place. " +
		"While an agent lacks its `name` or `description`, findings about its other fields are infos.",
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
		name := target.Disk.Base(doc.Path)
		switch {
		case strings.EqualFold(name, "README.md"), isPluginPart(p):
			return
		case strings.EqualFold(absence.Meant, doc.Path):
			d.Consequence, d.Remedy = "on Linux, "+never+", as the file's name is not in capitals", "rename it to `SKILL.md`"
		case doc.Kind.Markdown && isAnotherTools(p):
			d.Severity = lint.Info
		case name == settings.SkillFileName && absence.Meant != target.Disk.Join(target.Disk.Dir(doc.Path), "NAME", name):
			d.Consequence = never + ", as it looks only one folder deep"
			if group := nestedBeside(p); group[0].Path != doc.Path {
				d.Severity = lint.Info // the first speaks for the folder
			} else if len(group) > 1 {
				d.Consequence = "Claude Code loads none of the " + display.Count(len(group), "skill") + " in " + display.Code(lint.ShortPath(p, target.Disk.Dir(target.Disk.Dir(doc.Path)))) + ", as it looks only one folder deep"
			}
		}
	case settings.LacksField:
		d.Consequence, d.Remedy = never+" without "+display.Code(absence.Field), "add that field"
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
		d.Consequence = never + ": `strictPluginOnlyCustomization` in " + by + " allows only those from plugins and managed settings"
	case settings.ManagedOnly:
		d.Consequence = "none of these servers starts while " + by + " exists"
	default:
		return // the fault has a finding of its own
	}
	p.Report(d)
}

// nestedBeside returns the skills that are too deep in the same folder as the checked one, itself included.
func nestedBeside(p *lint.Pass) []*settings.Document {
	group := func(d *settings.Document) string { return target.Disk.Dir(target.Disk.Dir(d.Path)) }
	return slices.DeleteFunc(slices.Clone(p.Project.Snapshot.Neighbours()), func(d *settings.Document) bool {
		return !d.IsMisplaced() || group(d) != group(p.Document)
	})
}

// isAnotherTools reports whether most of a file's many fields mean nothing to Claude Code.
func isAnotherTools(p *lint.Pass) bool {
	fields := p.Root.Members()
	foreign := slices.DeleteFunc(slices.Clone(fields), func(n *jsonc.Node) bool { return p.Document.KeyOf(n) != nil })
	return len(foreign) > 3 && 2*len(foreign) > len(fields)
}

// isPluginPart reports whether the project is also a plugin, whose manifest names the file.
func isPluginPart(p *lint.Pass) bool {
	root := target.Disk.Dir(target.Disk.Dir(p.Document.Path))
	manifest, _ := p.Snapshot.FS.ReadFile(target.Disk.Join(root, settings.ManifestFolder, "plugin.json")) // most projects have none
	return strings.Contains(manifest, settings.FolderName+"/"+target.Disk.Base(p.Document.Path)+`"`)
}
