package permission

import (
	"cmp"
	"slices"
	"strings"

	"settings-ls/analysis/powershell"
	"settings-ls/schema"
)

// executableSuffixes are dropped from a program's name, unless it has a folder.
const executableSuffixes schema.Words = ".exe .cmd .bat .com"

// canonical writes a command or pattern in lower case, and with the name by which Claude Code knows its first word.
func canonical(text string) string {
	text = strings.ToLower(text)
	name := firstWord(text)
	rest := text[len(name):]
	if dot := strings.LastIndexByte(name, '.'); dot > 0 && executableSuffixes.Has(name[dot:]) && !strings.ContainsAny(name, `/\`) {
		name = name[:dot]
	}
	return cmp.Or(strings.ToLower(schema.CmdletNamed(name).Name), name) + rest
}

func firstWord(text string) string {
	if end := strings.IndexAny(text, " \t"); end >= 0 {
		return text[:end]
	}
	return text
}

// unqualified drops the module from Module\Name. A path that starts with a dot or a drive stays whole.
func unqualified(name string) string {
	if strings.HasPrefix(name, ".") || strings.HasPrefix(name, `\`) || strings.Contains(name, ":") {
		return name
	}
	return name[strings.LastIndexByte(name, '\\')+1:]
}

// spellLine returns the texts that rules see of a whole line, or of a command as it is written.
func spellLine(text string) []glob {
	name := firstWord(text)
	return slices.Compact([]glob{literal(strings.ToLower(text)), literal(canonical(unqualified(name) + collapseBlanks(text[len(name):])))})
}

// spellCommand returns the texts that ask and deny rules see of a command: also without
// its call operator, quotes and redirections, and without git's own options (powershell/deny).
func spellCommand(command *powershell.Command) []glob {
	words := []string{unqualified(command.Name.Value)}
	for _, arg := range command.Args {
		words = append(words, arg.Value)
	}
	texts := append(spellLine(command.Text), spellLine(strings.Join(words, " "))...)
	if strings.ContainsAny(command.Text, `'"`) {
		texts = slices.Concat(texts, spellLine(strings.ReplaceAll(command.Text, `'`, `"`)), spellLine(strings.ReplaceAll(command.Text, `"`, `'`)))
	}
	if canonical(words[0]) == "git" {
		texts = append(texts, spellLine(strings.Join(append([]string{"git"}, fromSubcommand(words[1:])...), " "))...)
	}
	return texts
}

// fromSubcommand drops the options that come before git's subcommand.
func fromSubcommand(args []string) []string {
	const withValue schema.Words = "-C -c --git-dir --work-tree --namespace --config-env"
	for len(args) > 0 && strings.HasPrefix(args[0], "-") {
		if withValue.Has(args[0]) && len(args) > 1 {
			args = args[1:]
		}
		args = args[1:]
	}
	return args
}

// cmdletRules finds the PowerShell rules that restrict one of the texts, and those that approve. approves may be nil.
func (j *judge) cmdletRules(texts []glob, approves func(*Rule) bool) ruleSet {
	var all strings.Builder
	for _, text := range texts {
		all.WriteString(string(text) + " ")
	}
	return j.find(all.String(), func(rule *Rule) bool {
		switch {
		case rule.Kind != Command || rule.Tool != "PowerShell":
			return false
		case rule.List == Allow:
			return approves != nil && approves(rule)
		}
		return slices.ContainsFunc(texts, rule.containsCommand)
	})
}

// spellsOutLine reports whether an allow rule names exactly this line.
func (p *Pattern) spellsOutLine(text string) bool {
	return p.Form == Exact && p.approvesText(text)
}

// approvesCommand reports whether an allow rule approves one command of a line.
func (p *Pattern) approvesCommand(command *powershell.Command) bool {
	return !hasVariable(command) && !callsFile(command) && p.approvesText(command.Text)
}

// approvesText matches a command as it is written. A file, such as git.exe or
// .\a.ps1, is approved only by a rule that names it so (powershell/allow).
func (p *Pattern) approvesText(text string) bool {
	if name := firstWord(text); isFileName(name) && !strings.EqualFold(name, p.writtenProgram()) {
		return false
	}
	return slices.ContainsFunc(spellLine(text), p.containsCommand)
}

func isFileName(name string) bool { return strings.ContainsAny(name, `./\`) }

func callsFile(command *powershell.Command) bool {
	return command.Called && isFileName(command.Name.Value)
}

// writtenProgram returns the first word of a command pattern, before an alias is translated.
func (p *Pattern) writtenProgram() string { return firstWord(strings.TrimSuffix(p.Specifier, ":*")) }

// compareCmdlets compares two PowerShell rules, of which broad's pattern contains narrow's.
func compareCmdlets(broad, narrow *Rule) Answer {
	program := narrow.writtenProgram()
	switch {
	case broad.List != Allow && narrow.Form == Exact && !powershell.Parse(narrow.Specifier).Plain():
		return Unknown
	case broad.List != Allow:
		return Yes
	case isFileName(program) && !strings.EqualFold(program, broad.writtenProgram()):
		return No
	case narrow.Form != Exact || broad.Form == Exact:
		return Yes
	}
	// An exact rule also approves several commands together, variables and expressions.
	line := powershell.Parse(narrow.Specifier)
	return yesIf(line.Plain() && len(line.Commands) == 1 && broad.approvesCommand(line.Commands[0]))
}

// CmdletPasses reports whether a command line gets through a hook's filter PowerShell(specifier).
func CmdletPasses(specifier, text string) (passes, decided bool) {
	p := &Pattern{Tool: "PowerShell", Specifier: specifier}
	p.compileForm(Deny)
	line := powershell.Parse(text)
	passes = line.Broken || slices.ContainsFunc(line.Commands, func(command *powershell.Command) bool {
		return slices.ContainsFunc(spellCommand(command), p.containsCommand)
	})
	return passes, passes || line.Doubt == ""
}
