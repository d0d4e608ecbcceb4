package rules

import (
	"strings"

	"settings-ls/analysis/display"
	"settings-ls/analysis/lint"
	"settings-ls/analysis/target"
	"settings-ls/analysis/vfs"
)

var deadDirectory = &lint.Check{
	ID:       "dead-directory",
	Severity: lint.Warning,
	Summary:  "An entry of `permissions.additionalDirectories` names no folder.",
	Why: "Claude Code ignores it without a word. Entries are plain paths, absolute or starting with `~/` or `../`: globs and variables are not expanded, " +
		"and the `//` of path rules does not work here. A folder of a user or local file that is merely missing gets an info.",
	Bad:  lint.Example{User: `{ "permissions": { "additionalDirectories": ["~/notes/**"] } }`, Files: []lint.ExampleFile{{Path: "/home/dev/notes/todo.md", Text: "# To do"}}},
	Good: lint.Example{User: `{ "permissions": { "additionalDirectories": ["~/notes"] } }`, Files: []lint.ExampleFile{{Path: "/home/dev/notes/todo.md", Text: "# To do"}}},
	Run:  checkDirectories,
}

func checkDirectories(p *lint.Pass) {
	for _, entry := range p.Document.Lookup("permissions", "additionalDirectories").Elements() {
		text := strings.TrimSpace(entry.Text)
		folder, known := directoryPath(p, text)
		if text == "" || !p.Snapshot.StatusOf(entry.Node).InForce() || vfs.MayBeDir(p.Snapshot.FS, folder) && !strings.HasPrefix(text, "//") {
			continue
		}
		d := lint.Diagnostic{Span: entry.Node.Span}
		cause, meant := directoryFlaw(text, p.Snapshot.OS)
		switch _, err := vfs.Stat(p.Snapshot.FS, folder); {
		case meant != "":
			for range maxRepairs {
				if _, further := directoryFlaw(meant, p.Snapshot.OS); further != "" {
					meant = further
				}
			}
			d.Consequence, d.Remedy, d.Fixes = cause, "write "+display.Code(meant), []lint.Fix{changeTo(entry.Node, []string{meant}, false)}
		case cause != "":
			d.Consequence, d.Remedy = cause, "write out each folder's path"
		case !known, err != nil && !p.Document.Layer.IsPersonal():
			continue
		case err == nil:
			d.Consequence, d.Remedy = "it is a file", "name its folder, or allow the file with a `Read` rule"
		default:
			d.Severity, d.Consequence, d.Remedy = lint.Info, "there is no such folder on this machine", "create it before the session starts, or remove the entry"
		}
		d.Consequence = "Claude Code ignores this entry: " + d.Consequence
		p.Report(d)
	}
}

// directoryPath resolves an entry. It is not known if it depends on which project a user or managed file serves, or is on another system's disk.
func directoryPath(p *lint.Pass, text string) (path string, known bool) {
	os, path := p.Snapshot.OS, p.Snapshot.Policy().DirectoryOnDisk(text)
	switch {
	case text == "~" || strings.HasPrefix(text, "~/"):
		return path, p.Snapshot.Home != ""
	case os.Paths().IsAbs(text) || strings.HasPrefix(text, "/"):
		return path, path != "" && !p.Snapshot.Foreign()
	}
	return path, !p.Document.Layer.ServesAll() && !strings.ContainsAny(text, `:\`)
}

// directoryFlaw finds syntax that an entry does not have (mistake/directory-forms).
func directoryFlaw(text string, os target.OS) (cause, meant string) {
	variable, rest := cutVariable(target.Windows.Paths().ToSlash(text))
	switch folder := strings.TrimRight(strings.TrimSuffix(text, "*.*"), "*/"); {
	case len(text) > 2 && strings.ContainsAny(text[:1], `"'`) && text[len(text)-1] == text[0]:
		return "the quotes count as part of the name", text[1 : len(text)-1]
	case strings.HasPrefix(text, "//") && os != target.Windows: // mistake/directory-double-slash
		return "unlike in a rule, an absolute path starts with one slash here", "/" + strings.TrimLeft(text, "/")
	case lint.IsOneOf(variable, homeVariables):
		return "variables are not expanded", "~/" + rest
	case lint.IsOneOf(variable, projectVariables):
		return "variables are not expanded", "./" + rest
	case variable != "" || strings.Contains(text, "${") || strings.Contains(text, "/$"):
		return "variables are not expanded", ""
	case strings.ContainsAny(folder, "*?") || expandAlternatives(text) != nil || folder == "" && strings.Contains(text, "*"):
		return "globs are not expanded", ""
	case strings.Contains(text, "/*") && strings.HasPrefix(text[len(folder):], "/"):
		return "globs are not expanded, and a folder includes what is below it", folder
	case strings.Contains(text, "*"):
		return "globs are not expanded", ""
	case strings.HasPrefix(text, `~\`): // windows/directory-forms
		return "`~` works only as `~/`, on Windows too", target.Windows.Paths().ToSlash(text)
	case len(text) > 1 && text[0] == '~' && text[1] != '/':
		return "`~` works only as `~/`", ""
	}
	return "", ""
}
