package lint

import (
	"strings"

	"settings-ls/analysis/display"
	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/target"
)

// ShortPath writes a path from the project if it is in it, and otherwise from the home folder.
func ShortPath(p *Pass, path string) string {
	s := p.Snapshot
	if target.Disk.Within(path, s.Dir) {
		return display.SettingsPath(target.Disk, s.Dir, "", path)
	}
	return display.SettingsPath(target.Disk, "", s.Home, path)
}

// CutFolder returns the rest of a pattern that starts with an absolute folder, from its slash on.
func CutFolder(pattern, folder string) (rest string, ok bool) {
	rest, ok = strings.CutPrefix(pattern, folder)
	return rest, ok && len(folder) > 1 && (rest == "" || rest[0] == '/')
}

// ReportEscapedPath finds "C:\temp\new", which is valid JSON for a tab and a line break.
func ReportEscapedPath(p *Pass, n *jsonc.Node) {
	for i := 1; i+2 < len(n.Text); i++ {
		isDrive := n.Text[i] == ':' && 'C' <= n.Text[i-1] && n.Text[i-1] <= 'H' && (i == 1 || strings.ContainsRune(` "';`, rune(n.Text[i-2])))
		if isDrive && strings.ContainsRune("\b\f\n\r\t", rune(n.Text[i+1])) && 'a' <= n.Text[i+2] && n.Text[i+2] <= 'z' {
			p.Report(Diagnostic{Span: n.SubSpan(i-1, i+2), Severity: Warning, Consequence: "JSON reads this backslash and letter as a control character, so the path is not found", Remedy: "use forward slashes"})
			return
		}
	}
}
