package rules

import (
	"slices"
	"strings"

	"settings-ls/analysis/lint"
	"settings-ls/analysis/permission"
	"settings-ls/analysis/settings"
	"settings-ls/schema"
)

var flagBypass = &lint.Check{
	ID:       "flag-bypass",
	Severity: lint.Hint,
	Kinds:    settings.RuleKinds,
	Summary:  "A deny or ask rule names a flag, and the same command runs unasked with the flag moved or spelled otherwise.",
	Why: "Rules match text: `git push --force *` misses `git push -f` and `git push origin main --force`. Each finding shows a call that your " +
		"settings allow. No list of spellings is complete, so restrict the whole subcommand, or use a hook, where it matters.",
	Bad:  lint.Example{Project: `{ "permissions": { "allow": ["Bash(git *)"], "deny": ["Bash(git push --force *)"] } }`},
	Good: lint.Example{Project: `{ "permissions": { "allow": ["Bash(git *)"], "ask": ["Bash(git push *)"], "deny": ["Bash(git push --force *)"] } }`},
	Run:  reportLeaks(flagLeaks),
}

func flagLeaks(p *lint.Pass, rule *permission.Rule) (leaks []leak) {
	if rule.Kind != permission.Command || rule.Tool != "Bash" || !strings.Contains(rule.Specifier, " -") {
		return nil
	}
	text := strings.TrimSuffix(commandText(rule), "*")
	program := programOf(text)
	if strings.ContainsAny(text, "*|") || program == nil && !isCarvedOut(p, rule) {
		return nil
	}
	for _, command := range respellings(strings.Fields(text), program) {
		leaks = append(leaks, leak{
			call: bashCall(command), cause: "rules match text, so a flag in another place or spelling gets past",
			remedy: "add rules for those, or restrict the command as a whole",
		})
	}
	return leaks
}

// A flagProgram is a command whose flags people often restrict. It takes them in any place.
type flagProgram struct {
	command string
	*schema.Program
}

// programOf goes by the first word of a command, or else by its first two.
func programOf(text string) *flagProgram {
	first, rest, _ := strings.Cut(text, " ")
	second, _, _ := strings.Cut(rest, " ")
	for _, command := range [...]string{first, text[:min(len(first)+1+len(second), len(text))]} {
		if known := schema.ProgramNamed(command); known.Example != "" {
			return &flagProgram{command, known}
		}
	}
	return nil
}

// usualOperands returns arguments that make a command line look real. f may be nil.
func (f *flagProgram) usualOperands() string {
	if f == nil {
		return "example"
	}
	return f.Example
}

// respellings returns commands that do what words do, with the first flag spelled or placed otherwise. program may be nil.
func respellings(words []string, program *flagProgram) (commands []string) {
	at := slices.IndexFunc(words, func(word string) bool { return len(word) > 1 && word[0] == '-' })
	if at < 1 || words[at] == "--" {
		return nil
	}
	head, flag, rest := strings.Join(words[:at], " "), words[at], strings.Join(words[at+1:], " ")
	if operands := program.usualOperands(); rest == "" || rest[0] == '-' {
		// An interpreter passes a later flag on to its script, and git takes -C only first.
		if program != nil || !schema.ProgramNamed(head).RunsCode && (at > 1 || strings.HasPrefix(flag, "--")) {
			commands = append(commands, strings.TrimSpace(head+" "+operands+" "+flag+" "+rest))
		}
		rest = strings.TrimSpace(rest + " " + operands)
	}
	if program == nil {
		return commands
	}
	for group := range strings.SplitSeq(program.Synonyms, ",") {
		for synonym := range strings.FieldsSeq(group) {
			if lint.IsOneOf(flag, group) && synonym != flag {
				commands = slices.Insert(commands, 0, head+" "+synonym+" "+rest)
			}
		}
	}
	return commands
}
