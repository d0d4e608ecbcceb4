package lint

import (
	"strings"

	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/secret"
	"settings-ls/analysis/settings"
)

// CommandsOf parses the commands of the checked file. Get it with Memo.
func CommandsOf(p *Pass) []*settings.Command { return p.Document.Commands() }

// SecretsOf finds the credentials in the checked file. Get it with Memo.
func SecretsOf(p *Pass) []secret.Found { return secret.InTree(&jsonc.Tree{Root: p.Root}) }

// ShortPath writes a path from the project or the home folder.
func ShortPath(p *Pass, path string) string {
	if rest, ok := p.Snapshot.OS.Below(path, p.Snapshot.Dir); ok {
		return p.Snapshot.OS.ToSlash(rest)
	}
	if rest, ok := p.Snapshot.OS.Below(path, p.Snapshot.Home); ok && p.Snapshot.Home != "" {
		return "~/" + p.Snapshot.OS.ToSlash(rest)
	}
	return path
}

// Below returns the rest of a pattern that starts with an absolute folder.
func Below(pattern, folder string) (rest string, ok bool) {
	rest, ok = strings.CutPrefix(pattern, folder)
	return rest, ok && len(folder) > 1 && (rest == "" || rest[0] == '/')
}
