package rules

import (
	"path"
	"slices"
	"strings"

	"settings-ls/analysis/display"
	"settings-ls/analysis/lint"
	"settings-ls/analysis/permission"
	"settings-ls/analysis/settings"
	"settings-ls/analysis/target"
)

var deadPath = &lint.Check{
	ID:       "dead-path-rule",
	Severity: lint.Error,
	Kinds:    settings.RuleKinds,
	Summary:  "A `Read` or `Edit` rule cannot match the files that it describes.",
	Why: "Paths are gitignore patterns with forward slashes. Variables, `{a,b}` and quotes stand for themselves, and `..` matches nothing. " +
		"Start with `~/` for the home folder and `//` for an absolute path, as in `//c/Users` on Windows. " + flawSeverities,
	Bad:  lint.Example{User: `{ "permissions": { "deny": ["Read($HOME/.ssh/**)"] } }`},
	Good: lint.Example{User: `{ "permissions": { "deny": ["Read(~/.ssh/**)"] } }`},
	Run:  reportFlaws(pathFlaw),
}

var misanchoredPath = &lint.Check{
	ID:       "misanchored-path",
	Severity: lint.Error,
	Kinds:    settings.RuleKinds,
	Summary:  "A path rule starts with one slash, which is not the root of the file system.",
	Why: "`/` is the start folder in project, local and managed files, and `~/.claude` in the user file. An absolute path starts with `//`. " +
		"Nothing is reported if the folder exists where the rule points. " + flawSeverities + " So is a name that a project could have too, such as `/var`.",
	Bad:  lint.Example{Project: `{ "permissions": { "deny": ["Edit(/etc/**)"] } }`},
	Good: lint.Example{Project: `{ "permissions": { "deny": ["Edit(//etc/**)"] } }`},
	Run:  reportFlaws(anchorFlaw),
}

var idleException = &lint.Check{
	ID:       "idle-exception",
	Severity: lint.Warning,
	Kinds:    settings.RuleKinds,
	Summary:  "A `!` rule has no rule to make an exception to.",
	Why: "`Read(!x)` does not mean \"everything but x\". It exempts files from earlier rules for the same tool, in the same list and file, that start with " +
		"neither `/` nor `~/`. As in gitignore, it cannot exempt a file whose folder is matched: use `secrets/*`, not `secrets/**`.",
	Bad:  lint.Example{Project: `{ "permissions": { "deny": ["Read(!.env.example)", "Read(.env.*)"] } }`},
	Good: lint.Example{Project: `{ "permissions": { "deny": ["Read(.env.*)", "Read(!.env.example)"] } }`},
	Run:  checkExceptions,
}

func checkExceptions(p *lint.Pass) {
	exceptions := lint.Memo(p, rulesOf).exceptions
	if len(exceptions) == 0 {
		return
	}
	policy, paths := p.Snapshot.Policy(), map[permission.List][]*settings.Rule{}
	for _, rule := range p.Document.Rules {
		if rule.Kind == permission.Path && !rule.Exception && !rule.Dead() {
			paths[rule.List] = append(paths[rule.List], rule)
		}
	}
	for _, rule := range exceptions {
		exempted := func(other *settings.Rule) bool { return policy.Exempts(&rule.Rule, &other.Rule) }
		if !slices.ContainsFunc(paths[rule.List], exempted) { // mistake/idle-exceptions
			p.Report(lint.Diagnostic{
				Span: rule.Span, Unnecessary: true, Fixes: []lint.Fix{removeRule(rule.Node, false)},
				Consequence: "this exception exempts nothing: no earlier " + rule.Tool + " rule of this list matches the same name",
				Remedy: "put it after " +
					"such a rule, which must not start with `/` or `~/`, nor match the folder around the file",
			})
		}
	}
}

func pathPatternFlaw(rule *permission.Rule, layer settings.Layer) *flaw {
	if rule.Problem == permission.NoProblem && !strings.ContainsAny(strings.TrimPrefix(rule.Specifier, "~/"), ",|^:~\\") {
		return nil
	}
	f, inner := &flaw{kind: pathFlaw}, written(rule)
	var meant []string
	problem := rule.Problem
	if name, _ := cutVariable(permission.PosixPath(rule.Specifier)); name != "" && problem == permission.WindowsPath {
		problem, inner = permission.VariableInPath, permission.PosixPath(rule.Specifier)
	}
	switch problem {
	case permission.EmptyPath, permission.LoneTilde:
		f.cause, meant = "the path names no file or folder below its root", []string{strings.TrimSuffix(inner, "/") + "/**"}
	case permission.DotSegment:
		f.cause, f.remedy = "`.` and `..` are not resolved", "start the path with `~/` or `//`"
		if clean := path.Clean(inner); rule.Root == permission.WorkingRoot && !strings.Contains(inner, "..") {
			meant = []string{clean}
		}
	case permission.BadBrackets:
		f.cause, f.remedy = "its brackets are not a valid set of characters", "close the set, or write `\\[` for a bracket"
	case permission.BadEscape:
		f.cause, f.remedy = "Claude Code does not understand this backslash", "use `/` between folders, and `[?]` for a question mark"
	case permission.WindowsPath:
		f.cause, meant = "a backslash separates folders only on Windows, and only in a path that starts with a drive or `~\\`", []string{permission.PosixPath(rule.Specifier)}
	case permission.CommentPath:
		f.cause, meant = "a leading `#` starts a comment, as in gitignore", []string{`\` + strings.TrimPrefix(inner, "./")}
	case permission.AnchoredException:
		f.cause, f.remedy = "an exception cannot start with `./`, `~/` or `//`", "write it, and the rule before it, without a prefix"
		if rest, ok := strings.CutPrefix(inner, "!./"); ok {
			meant = []string{"!" + rest}
		}
	case permission.Braces:
		f.cause, f.remedy, f.certain = "`{a,b}` is not expanded", "write a rule for each path", true
		meant = expandAlternatives(inner)
	case permission.VariableInPath:
		f.cause, f.remedy = "variables are not expanded", "start the path with `~/` or `//`"
		meant, f.certain = withoutVariable(inner, layer)
	case permission.QuotedPath:
		f.cause, meant, f.certain = "the quotes count as part of the name", []string{inner[1 : len(inner)-1]}, true
	case permission.PaddedPath:
		f.cause, meant, f.certain = "the leading space counts as part of the name", []string{strings.TrimSpace(inner)}, true
	case permission.NegatedBrackets:
		f.effect, f.cause = "this rule matches the very characters that it means to leave out", "`[!…]` and `[^…]` do not negate"
		f.remedy = "match every file, and exempt some with a `!` rule after it"
	default:
		if f.cause, meant = foreignPathSyntax(inner); f.cause == "" {
			return nil
		}
		f.remedy = "use `*` and `**`, and a rule for each path"
	}
	if meant != nil {
		f.meant = rulesFor(rule.Name, meant...)
	}
	return f
}

// foreignPathSyntax finds lists and regular expressions (mistake/names-that-are-no-tools, mistake/patterns-of-other-kinds).
func foreignPathSyntax(text string) (cause string, meant []string) {
	pieces := strings.FieldsFunc(text, func(c rune) bool { return c == ',' || c == '|' })
	for i, piece := range pieces {
		pieces[i] = strings.TrimSpace(piece)
	}
	switch {
	case strings.Index(strings.TrimLeft(text, "/"), ":/") == 1:
		return "a drive is written `//c/`, without a colon", []string{permission.PosixPath(text)}
	case strings.HasPrefix(text, "//~/"):
		return "`~` is the home folder only at the very start", []string{text[2:]}
	case strings.HasPrefix(text, "^"), strings.Contains(text, `\.`) && (strings.Contains(text, `.*\.`) || strings.HasSuffix(text, "$")):
		return "rules are not regular expressions", nil
	case strings.Contains(text, "|") && strings.Contains(text, "("):
		return "rules have no alternatives", expandAlternatives(text)
	// A comma may be part of a name, so each piece has to end like a file's name or a pattern.
	case len(pieces) > 1 && !slices.ContainsFunc(pieces, func(piece string) bool {
		return !strings.ContainsAny(path.Base(piece), "._*") || strings.ContainsAny(piece, " [")
	}):
		return "a rule holds one path, not a list", pieces
	}
	return "", nil
}

// cutVariable splits a path that starts with $NAME, ${NAME}, %NAME% or $env:NAME. The last two ignore letter case.
func cutVariable(text string) (name, rest string) {
	first, rest, _ := strings.Cut(strings.TrimLeft(text, "/"), "/")
	if strings.IndexAny(first, "$%") != 0 {
		return "", ""
	}
	name, fromPowerShell := strings.CutPrefix(strings.ToLower(strings.Trim(first, "${}%")), "env:")
	if fromPowerShell || first[0] == '%' {
		return strings.ToUpper(name), rest
	}
	return strings.Trim(first, "${}"), rest
}

func withoutVariable(text string, layer settings.Layer) (meant []string, certain bool) {
	switch name, rest := cutVariable(text); {
	case lint.IsOneOf(name, homeVariables):
		return []string{"~/" + rest}, true
	case name == "APPDATA":
		return []string{"~/AppData/Roaming/" + rest}, false
	case name == "LOCALAPPDATA":
		return []string{"~/AppData/Local/" + rest}, false
	case !lint.IsOneOf(name, projectVariables):
		return nil, false
	case layer == settings.User || layer == settings.Flag:
		return []string{"./" + rest}, false
	default:
		return []string{"/" + rest}, false
	}
}

const (
	homeVariables    = "HOME USERPROFILE userHome"
	projectVariables = "CLAUDE_PROJECT_DIR PWD PROJECT_DIR PROJECT_ROOT workspaceFolder cwd"

	// systemFolders are at the root of a file system and hardly ever of a project; ambiguousFolders may be at either.
	systemFolders    = "Users home etc usr tmp mnt Volumes proc sys Applications System"
	ambiguousFolders = "var opt srv private dev root Library media run nix workspace workspaces c d"
	// userFolderNames are what Claude Code keeps in ~/.claude.
	userFolderNames = "agents commands hooks memory output-styles plans plugins projects rules skills tasks teams todos " +
		"CLAUDE.md settings.json keybindings.json history.jsonl .credentials.json"
)

var inSystemFolder, inAmbiguousFolder = anchoredAt(systemFolders), anchoredAt(ambiguousFolders)

func anchoredAt(folders string) trait {
	return newTrait(func(rule *permission.Rule) bool {
		return rule.Root == permission.AnchorRoot && lint.IsOneOf(firstFolder(rule), folders)
	})
}

// firstFolder returns the name after a path's one leading slash.
func firstFolder(rule *permission.Rule) string {
	first, _, _ := strings.Cut(rule.Specifier[1:], "/")
	return first
}

// misanchored finds a path whose one leading slash was meant for another folder than the rule's anchor.
func (d *ruleDoctor) misanchored(rule *permission.Rule) *flaw {
	if rule.Root != permission.AnchorRoot || rule.Exception {
		return nil
	}
	text, user := rule.Specifier, d.Document.Layer == settings.User && d.Document.Kind == settings.SettingsKind
	first := firstFolder(rule)
	inHome, underHome := lint.CutFolder(text, d.Snapshot.Policy().Home)
	_, underStart := lint.CutFolder(text, d.Snapshot.Policy().Dir)
	absolute := underHome || underStart || inSystemFolder.of(rule)
	ambiguous := !absolute && inAmbiguousFolder.of(rule)
	if !absolute && !ambiguous && first != "~" && (!user || lint.IsOneOf(first, userFolderNames)) || d.existsBelow(d.Snapshot.AnchorOf(d.Document), first) {
		return nil
	}
	anchor := "the project"
	if folder := d.Snapshot.AnchorOf(d.Document); folder != d.Snapshot.Dir || user {
		anchor = display.Code(lint.ShortPath(d.Pass, folder))
	}
	f := &flaw{
		kind: anchorFlaw, effect: "this rule looks for " + display.Code(text[1:]) + " in " + anchor,
		cause: "an absolute path needs two leading slashes", meant: rulesFor(rule.Name, "/"+written(rule)),
	}
	switch {
	case first == "~":
		f.cause, f.meant = "`~` is the home folder only at the very start", rulesFor(rule.Name, written(rule)[1:])
	case underHome:
		f.meant = rulesFor(rule.Name, "~"+written(rule)[len(text)-len(inHome):])
	case ambiguous && !user && d.Document.Layer != settings.Managed:
		f.limit = lint.Info
	case !absolute && !ambiguous:
		f.cause, f.meant = "in user settings, one leading slash means neither the project nor the root of the file system", rulesFor(rule.Name, "."+written(rule))
	}
	return f
}

func (d *ruleDoctor) existsBelow(anchor, name string) bool {
	exists, known := d.anchored[name]
	if !known {
		if d.anchored == nil {
			d.anchored = map[string]bool{}
		}
		_, err := d.Snapshot.FS.Lstat(target.Disk.Join(anchor, name))
		exists = err == nil
		d.anchored[name] = exists
	}
	return exists
}
