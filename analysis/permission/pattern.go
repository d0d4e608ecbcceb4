package permission

import (
	"hash/maphash"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"settings-ls/analysis/lazy"
	"settings-ls/schema"
)

// A Kind says what a pattern selects calls by.
type Kind uint8

// The kinds of pattern.
const (
	Nothing   Kind = iota // the parentheses hold nothing that the tool consults
	WholeTool             // Bash, Bash(*), Web*, mcp__server, mcp__server__tool
	Command               // Bash(git *), PowerShell(git *)
	Path                  // Read(.env), Edit(/src/**), Cd(~/code)
	Domain                // WebFetch(domain:a.test)
	Named                 // Agent(Explore), Skill(deploy)
	Parameter             // Agent(model:opus)
)

// A Pattern is the compiled text of a rule. It is immutable and depends only
// on the arguments of [Parse], so it can be cached and shared.
type Pattern struct {
	Text string
	// Name is the text before the parentheses. Tool is the same, with an alias translated.
	Name, Tool string
	// Specifier is the text in the parentheses, unescaped; "" if there are none.
	Specifier string
	Kind      Kind
	Problem   Problem
	// Form is set for a Command.
	Form Form
	// Root is set for a Path.
	Root Root
	// Exception marks a Path that starts with "!": it exempts files from earlier rules.
	Exception bool
	// Param is the input parameter that an ask or deny rule matches. A pattern
	// of another kind can have one too: Bash(timeout:*) is also a Command.
	Param string
	// Traits is where the checks remember what they have found out about the pattern.
	Traits lazy.Facts

	value    glob      // what Param must be
	glob     glob      // WholeTool: the tool's name; Command: the command; Named: the name
	segments []segment // Path: below Root, without descendants; Domain: the labels
	folder   bool      // Path: only folders match
	terms    terms     // what an index files the pattern under
	hash     uint64    // of Text, for an index to find repeats

	// alternate is a Path as the other kind of system reads it, if that differs; onWindows says which this is.
	alternate *Pattern
	onWindows bool

	// A Command's fixed text is parsed only if a comparison needs it, and then once.
	readHead sync.Once
	head     *reading
	// codeOpen is the answer of leavesCodeOpen.
	codeOpen lazy.Facts
}

var seed = maphash.MakeSeed()

// Parse compiles one entry of a list. It always returns a pattern; what is
// wrong with the text is in its Problem.
func Parse(text string, list List) *Pattern {
	p := &Pattern{Text: text, hash: maphash.String(seed, text)}
	if p.Problem = p.split(strings.ToValidUTF8(text, "\uFFFD")); p.Problem != NoProblem {
		return p
	}
	tool := schema.LookupTool(p.Name)
	if tool != nil {
		p.Tool = tool.Name
	}
	if p.Problem = p.rejection(list); p.Problem == NoProblem {
		p.Problem = p.compile(tool, list)
		p.terms = p.indexTerms(tool != nil)
		if p.Kind == Path {
			p.compileForWindows(list)
		}
	}
	return p
}

// split separates the name from the specifier.
func (p *Pattern) split(text string) Problem {
	p.Name, p.Tool = text, text
	open := indexUnescaped(text, '(')
	if open < 0 {
		switch {
		case strings.TrimSpace(text) == "":
			return Blank
		case indexUnescaped(text, ')') >= 0:
			return StrayParenthesis
		}
		return NoProblem
	}
	name, inner := text[:open], text[open+1:]
	p.Name, p.Tool, p.Specifier = name, name, inner
	inner, closed := strings.CutSuffix(inner, ")")
	switch {
	case indexUnescaped(name, ')') >= 0:
		return StrayParenthesis
	case !closed || backslashesBefore(inner, len(inner))%2 == 1:
		if indexUnescaped(p.Specifier, ')') >= 0 {
			return TextAfterClose
		}
		return Unclosed
	}
	p.Specifier = inner
	if inner == "" {
		return EmptyParentheses
	}
	if strings.Contains(inner, `\`) {
		if hasAmbiguousEscape(inner) {
			return AmbiguousEscape
		}
		inner = strings.ReplaceAll(strings.ReplaceAll(inner, `\(`, "("), `\)`, ")")
		p.Specifier = strings.ReplaceAll(inner, `\\`, `\`)
	}
	return NoProblem
}

func backslashesBefore(text string, at int) int { return at - len(strings.TrimRight(text[:at], `\`)) }

func indexUnescaped(text string, c byte) int {
	for i := 0; i < len(text); i++ {
		switch text[i] {
		case c:
			return i
		case '\\':
			i++
		}
	}
	return -1
}

// hasAmbiguousEscape reports whether a backslash before a parenthesis could be
// a Windows separator: the other parentheses do not balance without that one.
func hasAmbiguousEscape(specifier string) bool {
	depth, escaped := 0, false
	for i, c := range specifier {
		if c != '(' && c != ')' {
			continue
		}
		switch n := backslashesBefore(specifier, i); {
		case n%2 == 1:
			escaped = escaped || n == 1
		case c == '(':
			depth++
		default:
			depth--
		}
	}
	return escaped && depth != 0
}

// rejection returns the reason why Claude Code skips a well-formed rule, if it does.
func (p *Pattern) rejection(list List) Problem {
	server, mcpTool := p.MCP()
	if server != "" && p.Specifier != "" {
		name, value := cutParameter(p.Specifier)
		if list == Allow || mcpTool == "" || strings.Contains(p.Name, "*") || name == "" || value == "" {
			return MCPParentheses
		}
	}
	if list == Allow && strings.Contains(p.Name, "*") && (server == "" || strings.Contains(server, "*")) {
		return NameWildcardInAllow
	}
	first, _ := utf8.DecodeRuneInString(p.Name)
	if (unicode.IsLower(first) || unicode.IsTitle(first)) && !strings.Contains(p.Name, "_") {
		return LowerCaseName
	}
	if p.Specifier == "" || p.Specifier == "*" {
		return NoProblem
	}
	switch p.Name {
	case "Bash":
		if p.Specifier == ":*" {
			return EmptyPrefix
		}
	case "Read", "Edit", "Write", "Glob", "NotebookEdit", "NotebookRead", "Cd":
		if strings.Contains(p.Specifier, ":*") {
			return ColonStarInPath
		}
	case "WebSearch":
		if strings.ContainsAny(p.Specifier, "*?") {
			return WildcardInWebSearch
		}
	case "WebFetch":
		if strings.Contains(p.Specifier, "://") || strings.HasPrefix(p.Specifier, "http") {
			return URLInWebFetch
		}
		if !strings.HasPrefix(p.Specifier, domainPrefix) {
			return MissingDomainPrefix
		}
	}
	return NoProblem
}

// compile fills in what the pattern matches. tool is nil unless it is built in.
func (p *Pattern) compile(tool *schema.Tool, list List) Problem {
	whole := p.Specifier == "" || p.Specifier == "*"
	if whole {
		p.Kind, p.glob = WholeTool, glob(p.Tool)
	}
	if tool == nil {
		return p.compileOtherTool(whole, list)
	}
	if p.Tool == "Cd" && list == Ask {
		return CdInAsk
	}
	if whole && !tool.Retired() {
		return NoProblem
	}
	name, value := cutParameter(p.Specifier)
	isParameter := name != "" && (slices.Contains(tool.Parameters, name) || tool.Parameters == nil && tool.Specifier == "")
	switch {
	case !whole && tool.PathRule != "" && (name == "" || !isParameter && name != tool.Input):
		return PathOnOtherTool
	case tool.Retired():
		return RetiredTool
	case isParameter && list != Allow && value != "":
		p.Kind, p.Param, p.value = Parameter, name, glob(value)
	}
	problem := p.compileSpecifier(tool, list, isParameter)
	switch {
	case p.Param != "":
		return NoProblem
	case p.Kind == Path && problem.kills():
		return problem // whatever else is wrong, it has no segments to match with
	case name != "" && name == tool.Input && (list != Allow || value != "*"):
		return MainInputAsParameter
	case problem == NoProblem && p.joinsRules():
		return JoinedRules
	}
	return problem
}

func (p *Pattern) compileSpecifier(tool *schema.Tool, list List, isParameter bool) Problem {
	switch {
	case tool.Specifier == "command":
		return p.compileCommand(list)
	case isParameter && tool.Specifier != "path" && list == Allow:
		return ParameterInAllow
	case isParameter && list != Allow:
		return SpecifierIgnored
	case tool.Specifier == "path":
		return p.compilePath(list, strings.ToLower)
	case tool.Specifier == "domain":
		return p.compileDomain()
	case tool.Specifier == "name":
		return p.compileName(list)
	}
	return SpecifierIgnored
}

// joinsRules recognises Bash(a),Bash(b), which is one rule for the command "a),Bash(b".
func (p *Pattern) joinsRules() bool {
	before, after, found := strings.Cut(p.Specifier, ")")
	if !found || strings.Contains(before, "(") {
		return false
	}
	name, _, found := strings.Cut(strings.TrimLeft(after, ",;| "), "(")
	return found && schema.LookupTool(name) != nil
}

// cutParameter splits "name:value". The name is empty if the text has another form.
func cutParameter(specifier string) (name, value string) {
	name, value, ok := strings.Cut(specifier, ":")
	name = strings.TrimSpace(name)
	if !ok || strings.ContainsFunc(name, func(c rune) bool { return !isNameChar(c) && c != '.' }) {
		return "", ""
	}
	return name, strings.TrimSpace(value)
}

func isNameChar(c rune) bool {
	return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || '0' <= c && c <= '9' || c == '_' || c == '-'
}
