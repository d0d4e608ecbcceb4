package files

import (
	"slices"
	"strings"

	"settings-ls/analysis/git"
	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/lint"
	"settings-ls/analysis/permission"
	"settings-ls/analysis/settings"
	"settings-ls/analysis/target"
	"settings-ls/analysis/vfs"
	"settings-ls/schema"
)

var localFileShared = &lint.Check{
	ID:       "local-file-in-git",
	Severity: lint.Warning,
	Topic:    lint.WholeFile,
	Summary:  "Git tracks `settings.local.json`, or does not ignore it.",
	Why: "Claude Code saves your approvals in this file, whole command lines included. Once committed, they are published and apply " +
		"to everyone who clones the repository, above the project file. A file that is not yet tracked, or is in a checkout named `dotfiles`, gets an info.",
	Bad:  lint.Example{Local: `{ "permissions": { "allow": ["Bash(make test)"] } }`, Tracked: true},
	Good: lint.Example{Local: `{ "permissions": { "allow": ["Bash(make test)"] } }`},
	Run:  checkLocalFileShared,
}

func gitStateOf(p *lint.Pass) git.State {
	_, named := p.Snapshot.As[p.Document.Path]
	isDotfile := named && p.Document.Layer == settings.User
	if !isDotfile && (p.Document.Layer != settings.Local || target.Disk.Base(p.Document.Path) != settings.LocalFileName) {
		return git.Unknown
	}
	return p.GitState()
}

func checkLocalFileShared(p *lint.Pass) {
	if p.Document.Layer != settings.Local {
		return
	}
	switch lint.Memo(p, gitStateOf) {
	case git.Tracked:
		d := lint.Diagnostic{Span: lint.Opening(p), Consequence: "git tracks this personal file, so the approvals that Claude Code saves here are published and apply to everyone", Remedy: "run `git rm --cached` on it and add it to .gitignore"}
		if p.Snapshot.InDotfilesCheckout(p.Snapshot.Dir) {
			d.Severity = lint.Info // personal files are what it is for
		}
		p.Report(d)
	case git.Untracked:
		p.Report(lint.Diagnostic{Severity: lint.Info, Span: lint.Opening(p), Consequence: "git does not ignore this personal file, so `git add .` would publish your approvals", Remedy: "add `.claude/settings.local.json` to .gitignore"})
	}
}

var misplacedFile = &lint.Check{
	ID:       "misplaced-file",
	Severity: lint.Warning,
	Topic:    lint.WholeFile,
	Summary:  "The file is at a path that Claude Code does not read, or reads only when started in the home folder.",
	Why: "There is no local file for the user: `~/.claude/settings.local.json` is the local file of your home folder, and no project sees it. " +
		"Near misses such as `.claude/settings.jsonc` are never read; `check` reports them when you name them.",
	Bad:  lint.Example{Files: []lint.ExampleFile{{Path: "/home/dev/.claude/settings.local.json", Text: `{ "permissions": { "deny": ["Read(.env)"] } }`}}},
	Good: lint.Example{User: `{ "permissions": { "deny": ["Read(.env)"] } }`},
	Run:  checkPlacement,
}

func checkPlacement(p *lint.Pass) {
	path, env := p.Document.Path, p.Snapshot.Env
	folder := target.Disk.Dir(path)
	d := lint.Diagnostic{Span: lint.Opening(p)}
	switch {
	case p.Project.Stray == path && strings.Contains(target.Disk.Base(folder), "claude"), p.Project.Stray == path && target.Disk.Base(folder) == settings.DropInFolder:
		d.Consequence, d.Remedy = "Claude Code never reads this path, so nothing here applies", "move the settings to `.claude/settings.json`, "+
			"`.claude/settings.local.json` or `~/.claude/settings.json`, or pass `--as` if the file is installed elsewhere"
	case p.Project.Stray == path:
		d.Severity, d.Consequence, d.Remedy = lint.Info, "Claude Code reads this path only if `--settings` names it", "to check it as a user, project or managed file, pass `--as`"
	case p.Document.Layer == settings.Local && env.Home != "" && vfs.RealPath(env.FS, target.Disk.Dir(folder)) == vfs.RealPath(env.FS, env.Home):
		d.Consequence, d.Remedy = "this file applies only to sessions started in your home folder, and to no project", "move its content to `~/.claude/settings.json`"
		// Claude Code itself saves approvals here in such a session.
		if len(p.Root.Members()) == 0 || len(p.Root.Members()) == 1 && len(p.Root.Get("permissions").Members()) > 0 && !hasRestriction(p) {
			d.Severity = lint.Info
		}
	default:
		return
	}
	p.Report(d)
}

func hasRestriction(p *lint.Pass) bool {
	return slices.ContainsFunc(p.Document.Holding(schema.HoldsRule), func(n *jsonc.Node) bool { return !p.Document.IsRuleIn(n, permission.Allow) })
}
