package permission

import (
	"slices"
	"strings"

	"settings-ls/analysis/shell"
	"settings-ls/schema"
)

// has reports whether the policy's release has a behaviour.
func (p *Policy) has(behaviour schema.Behaviour) bool { return behaviour.In(p.Version) }

// overlooks stands for a check that older releases make only in part, in ways that are not modelled.
func (j *judge) overlooks(behaviour schema.Behaviour) bool {
	return !j.has(behaviour) && j.perhaps(OlderRelease, "before Claude Code "+behaviour.Since()+", "+behaviour.Before())
}

// since returns the verdict of such a check.
func (j *judge) since(behaviour schema.Behaviour, v verdict) verdict {
	if v.grade != approved && j.overlooks(behaviour) {
		return verdict{}
	}
	return v
}

// In returns the pattern as a release reads it in a list: p itself, unless that is different.
func (p *Pattern) In(version string, list List) *Pattern {
	if version == schema.ClaudeCodeVersion {
		return p
	}
	if need, needs := p.Needs(); needs && !need.In(version) {
		return &Pattern{Text: p.Text, Name: p.Name, Tool: p.Tool, Specifier: p.Specifier, Problem: LaterSyntax}
	}
	if list == Allow && p.Kind == Path && !p.Dead() && strings.HasSuffix(p.Specifier, "/**") && !schema.AllowedFolderIsAnchored.In(version) {
		return Parse(p.Text, Ask)
	}
	return p
}

var withoutEscapes = strings.NewReplacer(`\\`, "_", `\(`, "_", `\)`, "_")

// Needs returns the behaviour without which a release skips the rule, if there is one.
func (p *Pattern) Needs() (schema.Behaviour, bool) {
	bare := p.Text
	if strings.Contains(bare, `\`) {
		bare = withoutEscapes.Replace(bare)
	}
	switch {
	case p.Skipped() && p.Problem != LaterSyntax:
	case strings.HasPrefix(p.Name, "mcp__") && p.Specifier != "":
		return schema.RulesTakeMCPParameters, true
	case p.Name == "Bash" && strings.Contains(p.Specifier, ":*") && !strings.HasSuffix(p.Specifier, ":*"):
		return schema.RulesTakeInnerColonStar, true
	case strings.Count(bare, "(") != strings.Count(bare, ")") || strings.Contains(bare, "()"):
		return schema.RulesTakeAnyParentheses, true
	}
	return 0, false
}

// mayAnalyse reports whether an older release may look into a line that the newest does not.
func (j *judge) mayAnalyse(line *reading) bool {
	switch {
	case !schema.Predates(j.Version, schema.ClaudeCodeVersion):
		return false
	case line.Broken:
		return j.overlooks(schema.BrokenLinesAsk)
	case strings.Contains(line.Text, "$(cat <<"):
		return j.overlooks(schema.DocumentsAsk)
	}
	onlyAssigns := func(command *shell.Command) bool {
		return command.Assignments > 0 && command.Assignments == len(command.Words)
	}
	return slices.ContainsFunc(line.Commands, onlyAssigns) && j.overlooks(schema.VariablesAsk)
}

// mayMatch reports whether an older release may take an allow rule to match a command, where the newest does not.
func (j *judge) mayMatch(command *shell.Command) bool {
	setsLocale := func(word shell.Word) bool {
		name, _, _ := strings.Cut(word.Raw, "=")
		return localeVariables.Has(name) && !isSafeVariable(word.Raw)
	}
	return slices.ContainsFunc(command.Words[:command.Assignments], setsLocale) && j.overlooks(schema.LocalesAreChecked) ||
		!j.has(schema.DocumentsAsk) && strings.Contains(command.Text(0), "\t") && j.overlooks(schema.DocumentsAsk)
}
