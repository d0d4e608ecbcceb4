package rules

import (
	"slices"
	"strings"

	"settings-ls/analysis/display"
	"settings-ls/analysis/lazy"
	"settings-ls/analysis/lint"
	"settings-ls/analysis/permission"
	"settings-ls/analysis/settings"
	"settings-ls/analysis/target"
)

var otherSystemRule = &lint.Check{
	ID:       "other-system-rule",
	Severity: lint.Info,
	Kinds:    settings.RuleKinds,
	Summary:  "A path rule works only on another operating system.",
	Why: "A path that starts with a drive letter, `~\\` or a backslash works only on Windows, and an absolute path without a drive only on Linux " +
		"and macOS. Someone may need the rule, so nothing rewrites or removes it. Once `targets` lists the systems in use, a rule for one of " +
		"them is not reported, and one that fails where it is needed is a `dead-path-rule`.",
	Bad:  lint.Example{Project: `{ "permissions": { "deny": ["Read(~\\.ssh\\**)"] } }`},
	Good: lint.Example{Project: `{ "permissions": { "deny": ["Read(~/.ssh/**)"] } }`},
	Run:  checkOtherSystems,
}

func checkOtherSystems(p *lint.Pass) {
	for _, rule := range lint.Memo(p, rulesOf).foreign {
		if lint.SystemsInUse(p) != nil {
			continue
		}
		d := lint.Diagnostic{Span: rule.Span, Consequence: "this rule works only on Windows", Remedy: "keep it if anyone works there"}
		if p.Snapshot.OS == target.Windows {
			d.Consequence = "this rule works only on Linux and macOS"
			if !rule.Dead() {
				d.Consequence, d.Remedy = "this rule names no drive, so it matches no local file", "keep it if it is for a network share, Linux or macOS"
			}
		}
		if portable := portableSpelling(&rule.Rule); portable != "" && !holdsSecret(rule) {
			d.Remedy = "write " + display.Code(rulesFor(rule.Name, portable)[0]) + ", which works everywhere"
		}
		p.Report(d)
	}
}

// isForeign reports whether a rule works on some system, but not on this one.
func isForeign(rule *permission.Rule, os target.OS) bool {
	return rule.Kind == permission.Path && !rule.WorksOn(os) && (rule.WorksOn(target.Windows) || rule.WorksOn(target.Linux))
}

// portableSpelling returns a foreign rule's path as every system reads it, or "" if it names a place that only one has.
func portableSpelling(rule *permission.Rule) string {
	switch posix := rule.On(target.Linux); {
	case rule.On(target.Windows).Root == permission.FileSystemRoot:
		return ""
	case posix.Dead():
		return permission.PosixPath(posix.Specifier)
	}
	return "./" + written(rule)
}

// namesShare matches \\server\share, but not a path with every backslash doubled (windows/shares).
var namesShare = lazy.Compile(`^\\\\[\w.-]+\\\w`)

// pathFlawOn diagnoses a path rule. That only another system can use it is a flaw only where the systems in use are known.
func (d *ruleDoctor) pathFlawOn(rule *permission.Rule) *flaw {
	os, posix := d.Snapshot.OS, rule.On(target.Linux)
	var f *flaw
	switch windows := rule.On(target.Windows); {
	case strings.HasPrefix(written(rule), `\`) && namesShare.In(written(rule)):
		f = &flaw{
			kind: pathFlaw, limit: lint.Warning, effect: "this rule misses the network share", cause: "the two backslashes count as one, so it is no absolute path",
			meant: rulesFor(rule.Name, "/"+permission.PosixPath(posix.Specifier)),
		}
	case windows != posix && !windows.Dead() && (os == target.Windows || posix.Dead()):
		f = d.diagnoseAlike(supposed(rulesFor(rule.Name, permission.PosixPath(posix.Specifier))[0], rule))
	case !posix.Dead() && windows.Dead():
		f = d.diagnoseAlike(&permission.Rule{Pattern: posix, List: rule.List})
	default:
		f = d.diagnoseAlike(rule)
	}
	if f != nil || !isForeign(rule, os) {
		return f
	}
	switch inUse, portable := lint.SystemsInUse(d.Pass), portableSpelling(rule); {
	case inUse == nil:
	case portable != "" && os == target.Windows:
		return &flaw{kind: pathFlaw, cause: "after a leading backslash, Windows takes every backslash for a separator", meant: rulesFor(rule.Name, portable)}
	case portable != "":
		return &flaw{kind: pathFlaw, cause: "only Windows takes a backslash for a separator", meant: rulesFor(rule.Name, portable)}
	case slices.ContainsFunc(inUse, rule.WorksOn):
	case os == target.Windows:
		f = &flaw{kind: pathFlaw, cause: "on Windows an absolute path starts with its drive", meant: rulesFor(rule.Name, "//c"+written(rule)[1:])}
		if first, _, _ := strings.Cut(rule.Specifier[len("//"):], "/"); !lint.IsOneOf(first, systemFolders) {
			f.limit = lint.Info // it may be a server
		}
	default:
		return &flaw{kind: pathFlaw, cause: "only Windows has drives, and `targets` does not list it", remedy: "start the path with `~/` or `//`"}
	}
	return f
}

// diagnoseAlike finds the flaws of a path that do not depend on the system.
func (d *ruleDoctor) diagnoseAlike(rule *permission.Rule) *flaw {
	if f := pathPatternFlaw(rule, d.Document.Layer); f != nil {
		return f
	}
	return d.misanchored(rule)
}
