package permission

import (
	"path"
	"strings"

	"settings-ls/analysis/lazy"
)

// A Root is the folder that a path pattern starts from.
type Root uint8

// The roots, by the prefix that selects them.
const (
	WorkingRoot    Root = iota // none or "./": the start folder; in ask and deny, each additional directory too
	AnchorRoot                 // "/": the rule's Anchor
	HomeRoot                   // "~/"
	FileSystemRoot             // "//"
)

// cutRoot splits a specifier into its root and the gitignore pattern below it.
func cutRoot(specifier string) (Root, string) {
	switch {
	case strings.HasPrefix(specifier, "//"):
		return FileSystemRoot, specifier[1:]
	case strings.HasPrefix(specifier, "~/"):
		return HomeRoot, specifier[1:]
	case strings.HasPrefix(specifier, "/"):
		return AnchorRoot, specifier
	}
	return WorkingRoot, strings.TrimPrefix(specifier, "./")
}

// compilePath handles the specifier of Read, Edit and Cd.
func (p *Pattern) compilePath(list List, fold func(string) string) Problem {
	p.Kind = Path
	var text string
	p.Root, text = cutRoot(p.Specifier)
	text, p.Exception = strings.CutPrefix(text, "!")
	switch {
	case p.Exception && (strings.HasPrefix(text, "./") || strings.HasPrefix(text, "~/") || strings.HasPrefix(text, "//")):
		return AnchoredException
	case list == Allow && !p.Exception && strings.HasPrefix(text, "#"):
		return CommentPath
	case isWindowsPath(text):
		return WindowsPath
	}
	if !strings.HasSuffix(text, `\ `) {
		text = strings.TrimRight(text, " ")
	}
	if problem := p.compileSegments(fold(text), list); problem != NoProblem {
		return problem
	}
	return pathDoubt(p.Specifier)
}

func (p *Pattern) compileSegments(text string, list List) Problem {
	// "X/**" means X, which then matches at any depth except in allow (path/edit-dir-globstar/allow).
	text, below := strings.CutSuffix(text, "/**")
	text, p.folder = strings.CutSuffix(text, "/")
	anchored := strings.Contains(text, "/") || below && (list == Allow && !p.Exception || text == "")
	p.segments = make([]segment, 0, strings.Count(text, "/")+2)
	if !anchored {
		p.segments = append(p.segments, anyDepth)
	}
	names := 0
	for name := range strings.SplitSeq(text, "/") {
		switch name {
		case "":
			continue
		case ".", "..":
			if text == "." {
				return EmptyPath
			}
			return DotSegment
		case "**":
			if n := len(p.segments); n == 0 || p.segments[n-1] != anyDepth {
				p.segments = append(p.segments, anyDepth)
			}
		default:
			next, problem := compileSegment(name, list)
			if problem != NoProblem {
				return problem
			}
			p.segments = append(p.segments, next)
		}
		names++
	}
	switch last := len(p.segments) - 1; {
	case names == 0 && !below:
		return EmptyPath
	case names == 0:
		p.segments = append(p.segments, anyName)
	case p.segments[last] == anyDepth && p.folder && last > 0:
		p.segments = p.segments[:last] // path/edit-dir-globstar-slash/allow
	case p.segments[last] == anyDepth:
		p.segments = append(p.segments, anyName)
	}
	return NoProblem
}

// compileSegment compiles one name of a gitignore pattern.
func compileSegment(name string, list List) (segment, Problem) {
	if !strings.ContainsAny(name, `\?[`) && !strings.Contains(name, "**") {
		return segment{glob: glob(name)}, NoProblem
	}
	var outline, exact []byte
	fancy := false
	wildcard := func() {
		if len(outline) == 0 || outline[len(outline)-1] != '*' {
			outline = append(outline, '*')
		}
	}
	for i := 0; i < len(name); i++ {
		switch c := name[i]; c {
		case '*', '?':
			wildcard()
			exact = append(exact, c)
			fancy = fancy || c == '?'
		case '[':
			members, _, closed := strings.Cut(name[i+1:], "]")
			class, ok := compileClass(members)
			if !closed || !ok {
				return segment{}, BadBrackets
			}
			wildcard()
			exact = append(exact, class...)
			fancy = true
			i += len(members) + 1
		case '\\':
			if i+1 < len(name) {
				i++
			} else if list == Allow { // ask and deny read it as a backslash (path/edge-trailing-backslash/deny)
				return segment{}, BadEscape
			}
			if name[i] == '?' {
				return segment{}, BadEscape
			}
			outline = append(outline, literal(name[i:i+1])...)
			exact = append(exact, '\\', name[i])
		default:
			outline = append(outline, c)
			exact = append(exact, c)
		}
	}
	if !fancy {
		exact = nil
	}
	return segment{glob(outline), string(exact)}, NoProblem
}

// compileClass translates what is between brackets for [path.Match].
// A leading "!" or "^" is an ordinary member (path/edge-class-bang-literal/deny).
func compileClass(members string) (string, bool) {
	runes := []rune(members)
	class := "["
	for i := 0; i < len(runes); i++ {
		if i+2 >= len(runes) || runes[i+1] != '-' {
			class += `\` + string(runes[i])
			continue
		}
		if runes[i] <= runes[i+2] {
			class += `\` + string(runes[i]) + `-\` + string(runes[i+2])
		}
		i += 2
	}
	class += "]"
	_, err := path.Match(class, "")
	return class, err == nil
}

// isWindowsPath recognises a drive letter, or a backslash used as a separator.
func isWindowsPath(text string) bool {
	if len(text) > 2 && text[1] == ':' && (text[2] == '\\' || text[2] == '/') || strings.HasPrefix(text, `.\`) || strings.HasPrefix(text, `..\`) || strings.HasPrefix(text, `~\`) {
		return true
	}
	for i := 0; i+1 < len(text); i++ {
		if text[i] == '\\' {
			i++
			if c := rune(text[i]); isNameChar(c) && c != '-' || strings.HasPrefix(text[i:], "**") {
				return true
			}
		}
	}
	return false
}

// variableName leaves out $name, which web frameworks use for files.
var variableName = lazy.Compile(`^([$%][^a-z]+$|%\w+%$|\$(?i:env):)`)

// pathDoubt finds syntax from other languages, which a path pattern takes literally.
func pathDoubt(specifier string) Problem {
	_, braced, _ := strings.Cut(specifier, "{")
	braced, _, closed := strings.Cut(braced, "}")
	first, _, _ := strings.Cut(strings.TrimLeft(specifier, "/"), "/")
	switch {
	case closed && strings.Contains(braced, ",") && !strings.Contains(specifier, `\{`):
		return Braces
	case strings.IndexAny(first, "$%") == 0 && variableName.In(first), strings.Contains(specifier, "${"):
		return VariableInPath
	case len(specifier) > 1 && (specifier[0] == '"' || specifier[0] == '\'') && specifier[len(specifier)-1] == specifier[0]:
		return QuotedPath
	case specifier[0] == ' ':
		return PaddedPath
	case specifier == "~":
		return LoneTilde
	case strings.Contains(specifier, "[!") || strings.Contains(specifier, "[^"):
		return NegatedBrackets
	}
	return NoProblem
}

// ResolvedPath returns a path rule's pattern from the file system's root, such
// as /repo/**/.env for Read(.env); "" for other rules and dead ones.
func (p *Policy) ResolvedPath(rule *Rule) string {
	if rule.Kind != Path || rule.Dead() {
		return ""
	}
	names := []string{strings.TrimSuffix(p.OS.Paths().ToSlash(p.rootOf(rule)), "/")}
	for _, s := range rule.casedSegments() {
		switch {
		case s == anyDepth:
			names = append(names, "**")
		case s.exact != "":
			names = append(names, strings.ReplaceAll(s.exact, `\`, ""))
		default:
			names = append(names, s.glob.fill("*"))
		}
	}
	if rule.folder || strings.HasSuffix(rule.Specifier, "/**") && rule.lastSegment() != anyName {
		names = append(names, "**")
	}
	return strings.Join(names, "/")
}
