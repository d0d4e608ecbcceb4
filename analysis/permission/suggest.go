package permission

import (
	"path"
	"slices"
	"strings"

	"settings-ls/analysis/powershell"
	"settings-ls/analysis/shell"
	"settings-ls/schema"
)

// A Suggestion is how to end a prompt with allow rules.
type Suggestion struct {
	// Rules end it together, and Single alone. Either may be empty.
	Rules  []string
	Single string
	// Obstacle is what still speaks against the call when there are no Rules.
	Obstacle Reason
}

// maxSuggested bounds the rules for one call.
const maxSuggested = 6

// Suggest finds the narrowest sensible allow rules under which a call runs unasked, by deciding it again with them.
// result is the policy's decision on the call.
func (p *Policy) Suggest(call Call, result Result) Suggestion {
	var s Suggestion
	for range maxSuggested {
		text := p.nextRule(call, result, s.Rules)
		if text == "" {
			break
		}
		s.Rules = append(s.Rules, text)
		if result = p.decideWith(call, s.Rules); result.Decision == Allowed {
			break
		}
	}
	if result.Decision != Allowed {
		s.Rules, s.Obstacle = nil, result.Reason
	}
	if len(s.Rules) == 1 {
		s.Single = s.Rules[0]
	} else if exact := exactRule(call.Tool, call.Subject()); exact != "" && OtherShell(call.Tool) != "" && !slices.ContainsFunc(read(call.Subject()).Commands, runsItsInput) &&
		p.decideWith(call, []string{exact}).Decision == Allowed {
		s.Single = exact
	}
	if s.Rules == nil && s.Single != "" {
		s.Rules = []string{s.Single}
	}
	return s
}

func (p *Policy) decideWith(call Call, texts []string) Result {
	extra := make([]*Rule, len(texts))
	for i, text := range texts {
		extra[i] = &Rule{Pattern: Parse(text, Allow), List: Allow, Anchor: p.Dir}
	}
	return p.decideBeside(call, extra)
}

// nextRule returns a rule against what the result still objects to, unless it has been tried.
func (p *Policy) nextRule(call Call, result Result, tried []string) string {
	var candidates []string
	switch subject := call.Subject(); {
	case result.Reason.Code == AskRule:
	case result.Reason.Code == ReadsOutside:
		candidates = []string{p.pathRule("Read", result.Reason.Detail)}
	case result.Reason.Code == WritesOutside || result.Reason.Code == WritesInside:
		candidates = []string{p.pathRule("Edit", result.Reason.Detail)}
	case call.Tool == "Bash" || call.Tool == "Monitor":
		commands := read(subject).Commands
		for _, command := range commands[:min(len(commands), maxParts)] {
			if len(command.Words) == command.Assignments || runsItsInput(command) {
				continue
			}
			if call.Input[LeaveSandbox] == true || p.decideWith(NewCall("Bash", command.Text(0)), tried).Decision != Allowed {
				candidates = append(candidates, commandRule(command))
			}
		}
	case call.Tool == "PowerShell":
		commands := powershell.Parse(subject).Commands
		for _, command := range commands[:min(len(commands), maxParts)] {
			if !hasVariable(command) && !slices.ContainsFunc(read(command.Text).Commands, runsItsInput) &&
				p.decideWith(NewCall(call.Tool, command.Text), tried).Decision != Allowed {
				candidates = append(candidates, cmdletRule(command))
			}
		}
	case call.Tool == "Read":
		candidates = []string{p.pathRule("Read", subject)}
	case isEditor(call.Tool):
		candidates = []string{p.pathRule("Edit", subject)}
	case call.Tool == "WebFetch":
		candidates = []string{ruleFor(call.Tool, domainPrefix+hostOf(subject))}
	case call.Tool == "Skill" || (call.Tool == "Agent" || call.Tool == "Workflow") && subject != "":
		candidates = []string{exactRule(call.Tool, subject)}
	default:
		candidates = []string{call.Tool}
	}
	if i := slices.IndexFunc(candidates, func(text string) bool { return text != "" && !slices.Contains(tried, text) }); i >= 0 {
		return candidates[i]
	}
	return ""
}

// runsItsInput reports whether a command is like sh or python -, for which even an exact rule grants any code.
func runsItsInput(command *shell.Command) bool {
	words := values(operative(command))
	return len(words) > 0 && schema.ProgramNamed(shell.ProgramName(words[0])).Interpreter &&
		(slices.Contains(words, "-") || !slices.ContainsFunc(words[1:], func(word string) bool { return !strings.HasPrefix(word, "-") || word == "--version" }))
}

// cmdletRule is commandRule for PowerShell. Of cmdlets, it leaves open the arguments of those that only get something.
func cmdletRule(command *powershell.Command) string {
	name := command.Name.Raw
	if verb, _, _ := strings.Cut(canonical(name), "-"); !command.Called && (verb == "get" || verb == "test") && verb != canonical(name) {
		return ruleFor("PowerShell", name+" *")
	}
	if line := read(command.Text); !command.Called && cmdletOf(command).Name == "" && !cmdletName.In(name) && line.single() && line.Commands[0].Words[0].Value == name {
		if rule := commandRule(line.Commands[0]); strings.HasSuffix(rule, " *)") {
			return "PowerShell" + strings.TrimPrefix(rule, "Bash")
		}
	}
	return exactRule("PowerShell", command.Text)
}

// commandRule names a program and its subcommands, and leaves the rest open where that is harmless.
func commandRule(command *shell.Command) string {
	start := allowStart(command)
	if start >= len(command.Words) {
		start = 0
	}
	words := command.Words[start:]
	exact := exactRule("Bash", command.Text(start))
	if start < command.Assignments || danger(command) != "" {
		return exact
	}
	n := 1
	for n < min(len(words), 3) && isSubcommand(words[n].Raw) {
		n++
	}
	prefix := func() string { return strings.Join(values(words[:n]), " ") }
	open := func() *Pattern { return Parse(ruleFor("Bash", prefix()+" *"), Allow) }
	if open().leavesCodeOpen() != No && n < len(words) {
		n++ // the script, perhaps
	}
	name := path.Base(words[0].Value)
	risky := schema.ProgramNamed(name).Risky || n > 1 && schema.ProgramNamed(name+" "+words[1].Value).Risky
	hidesSubcommand := n == 1 && slices.ContainsFunc(words[1:], func(word shell.Word) bool { return isSubcommand(word.Raw) }) && schema.ProgramNamed(name).Subcommands
	if risky || hidesSubcommand || schema.ProgramNamed(name).Files.Access == "write" || open().leavesCodeOpen() != No || strings.ContainsAny(prefix(), `*"'\$`) {
		return exact
	}
	return open().Text
}

func isSubcommand(word string) bool {
	return 'a' <= word[0] && word[0] <= 'z' && !strings.ContainsFunc(word, func(c rune) bool { return !isNameChar(c) && c != ':' })
}

// pathRule names one file, from the nearest root that a rule can have.
func (p *Policy) pathRule(tool, written string) string {
	file := p.absolute(p.Dir, p.expandHome(written))
	specifier := "/" + p.OS.Paths().ToSlash(file)
	if below, ok := p.OS.Paths().Below(file, p.Dir); ok {
		specifier = "/" + p.OS.Paths().ToSlash(below)
	} else if below, ok := p.OS.Paths().Below(file, p.Home); ok && p.Home != "" {
		specifier = "~/" + p.OS.Paths().ToSlash(below)
	} else if p.OS.Paths().Volume(file) != "" {
		specifier = PosixPath(file)
	}
	return ruleFor(tool, EscapePath(specifier))
}

// EscapePath keeps a path in a rule from being read as a pattern.
func EscapePath(path string) string {
	if !strings.ContainsAny(path, "[*?") {
		return path
	}
	return strings.NewReplacer("[", `\[`, "*", `\*`, "?", "[?]").Replace(path)
}

// exactRule returns the rule for just this text, or "" if there is none: a star in it would be a wildcard.
func exactRule(tool, text string) string {
	if indexUnescaped(text, '*') >= 0 {
		return ""
	}
	return ruleFor(tool, strings.ReplaceAll(text, `\`, `\\`))
}

func ruleFor(tool, specifier string) string { return tool + "(" + specifier + ")" }
