package permission

import (
	"slices"
	"strings"

	"settings-ls/analysis/lazy"
	"settings-ls/analysis/target"
	"settings-ls/schema"
)

// OtherShell returns PowerShell for Bash, Bash for PowerShell, and "" for any other tool.
func OtherShell(tool string) string {
	switch tool {
	case "Bash":
		return "PowerShell"
	case "PowerShell":
		return "Bash"
	}
	return ""
}

// A Twin restricts in the other shell what a rule restricts in its own.
type Twin struct {
	Rule string
	// Calls are the plainest that it matches, and then those that a like-minded rule would.
	Calls []Call
}

const removesRecursively = "Remove-Item *-Recurse*"

var (
	cmdletName = lazy.Compile(`^\*?([A-Z][A-Za-z]+|get|set|new|add|remove|clear|start|stop|restart|invoke|format|install|disable)-`)
	// recursiveRemoval matches the arguments of rm -rf * and its like, which name no file.
	recursiveRemoval = lazy.Compile(`^( -[fF]*[rR][fF]*| -[fF]| --recursive| --force)+ ?\*$`)
)

// Twins translates an ask or deny rule, or a hook's filter, for the other shell. There are
// none if the command does not exist there, or if its options or syntax do not carry over.
func (p *Pattern) Twins(os target.OS) (twins []Twin) {
	other := OtherShell(p.Tool)
	switch {
	case other == "" || p.Dead() || p.Doubtful() || p.Param != "":
		return nil
	case p.Kind == WholeTool:
		return []Twin{{other, []Call{NewCall(other, "make build")}}}
	case strings.ContainsAny(p.Specifier, "|&;<>(){}$`\\\n"), strings.Contains(p.Specifier, " #"):
		return nil
	}
	text := p.Specifier
	if prefix, ok := strings.CutSuffix(text, ":*"); ok {
		text = prefix + " *" // in ask, a prefix would outrank Bash's deny rules
	}
	translate := toBash
	if other == "PowerShell" {
		translate = toPowerShell
	}
	for _, specifier := range translate(text, os) {
		twin := Twin{ruleFor(other, specifier), []Call{exampleOf(other, specifier)}}
		// An odd text can mean something else over there, or nothing.
		if rule := (&Rule{Pattern: Parse(twin.Rule, Deny), List: Deny}); rule.Dead() || rule.Doubtful() || !(&Policy{OS: os}).Matches(rule, twin.Calls[0]) {
			continue
		}
		if specifier != text {
			twin.Calls = append(twin.Calls, exampleOf(other, text))
		}
		twins = append(twins, twin)
	}
	return twins
}

// MissingTwins returns the twins of an ask or deny rule, unless the policy stops their calls already, or may.
func (p *Policy) MissingTwins(rule *Rule) []Twin {
	isStopped := func(call Call) bool {
		result := p.Decide(call)
		return result.Decision == Undecided && !result.Classified() || result.Reason.Code == SystemRemoval || result.Rule != nil && result.Rule.List != Allow
	}
	twins := rule.Twins(p.OS)
	if slices.ContainsFunc(twins, func(twin Twin) bool { return slices.ContainsFunc(twin.Calls, isStopped) }) {
		return nil
	}
	return twins
}

// exampleOf fills a pattern's wildcards.
func exampleOf(tool, specifier string) Call {
	if specifier == removesRecursively {
		return NewCall(tool, "Remove-Item -Recurse -Force example")
	}
	command := strings.Trim(specifier, "*")
	if strings.HasSuffix(specifier, "*") && (strings.HasSuffix(command, " ") || strings.HasSuffix(command, "/")) {
		command += "example"
	}
	if strings.HasPrefix(specifier, "*") && (strings.HasPrefix(command, " ") || strings.HasPrefix(command, "-")) {
		command = "example " + command
	}
	return NewCall(tool, collapseBlanks(strings.ReplaceAll(command, "*", "example ")))
}

func toPowerShell(text string, os target.OS) []string {
	name, rest := cutProgram(text)
	cmdlets := schema.CmdletsLike(name)
	switch unix := os != target.Windows; {
	case strings.Contains(name, "="), schema.ProgramNamed(name).Builtin:
		return nil
	case !unix && (strings.HasPrefix(name, "/") || strings.HasSuffix(name, ".sh")):
		return nil
	case name == "rm" && recursiveRemoval.In(rest) && strings.ContainsAny(strings.ReplaceAll(rest, "--force", ""), "rR"):
		if unix { // where rm is still the program
			return []string{removesRecursively, text}
		}
		return []string{removesRecursively}
	case strings.Contains(rest, " -"):
		cmdlets = nil
	}
	var specifiers []string
	program, _, _ := strings.Cut(name, ".")
	if !schema.ProgramNamed(program).UnixOnly || os != target.Windows {
		if !slices.Contains(cmdlets, schema.CmdletNamed(name).Name) { // an alias needs no rule of its own
			specifiers = []string{text}
		}
	}
	for _, cmdlet := range cmdlets {
		specifiers = append(specifiers, cmdlet+rest)
	}
	return specifiers
}

func toBash(text string, _ target.OS) []string {
	name, rest := cutProgram(text)
	cmdlet := schema.CmdletNamed(name)
	switch {
	case cmdlet.Counterparts != "" && !strings.Contains(rest, "-"):
		var specifiers []string
		for program := range strings.FieldsSeq(string(cmdlet.Counterparts)) {
			specifiers = append(specifiers, program+rest)
		}
		return specifiers
	case cmdletName.In(name), cmdletName.In(cmdlet.Name), strings.HasSuffix(strings.ToLower(name), ".ps1"):
		return nil
	}
	first := firstWord(text)
	return []string{canonical(first) + text[len(first):]}
}

// cutProgram splits a pattern after its program, taking rm* for rm *.
func cutProgram(text string) (name, rest string) {
	name = firstWord(text)
	if rest = text[len(name):]; rest == "" && strings.HasSuffix(name, "*") {
		rest = " *"
	}
	return strings.Trim(name, "*"), rest
}
