package permission

import (
	"encoding/json"
	"slices"
	"strings"

	"settings-ls/analysis/display"
	"settings-ls/schema"
)

// Matches reports whether the rule matches the call, or one of its parts,
// whatever other rules and the mode then make of it. The rule's exceptions count.
func (p *Policy) Matches(rule *Rule, call Call) bool { return p.matcher(rule)(call) }

func (p *Policy) matcher(rule *Rule) func(Call) bool {
	alone := p.With(append([]*Rule{rule}, p.Exceptions(rule)...), ModeDefault)
	return func(call Call) bool { return len(alone.Matching(call)) > 0 }
}

// Matching returns the rules that match the call or one of its parts, whichever of them decides.
func (p *Policy) Matching(call Call) (rules []*Rule) {
	j := &judge{Policy: p, call: call}
	j.decide()
	for _, position := range j.matched {
		rules = append(rules, p.Rules[position])
	}
	return rules
}

// Examples returns varied calls that the rule matches, the plainest first. It
// returns none for a dead rule. For an exception, they are calls that it names.
func (p *Policy) Examples(rule *Rule) []Call {
	if rule.Dead() {
		return nil
	}
	if rule.Exception {
		positive := *rule
		positive.Pattern = Parse(strings.Replace(rule.Text, "!", "", 1), Deny)
		return p.With(nil, p.Mode).Examples(&positive) // or the exception would exempt them
	}
	matches := p.matcher(rule)
	var examples []Call
	for _, call := range p.sketch(rule) {
		text := call.String()
		if _, err := ParseCall(text); err == nil && !slices.ContainsFunc(examples, func(c Call) bool { return c.String() == text }) && matches(call) {
			examples = append(examples, call)
		}
	}
	return examples
}

// fillers stand in for wildcards.
var fillers = [...]string{"foo", "--verbose", "foo bar", "x1", ""}

// sketch returns calls that the rule is likely to match.
func (p *Policy) sketch(rule *Rule) []Call {
	var calls []Call
	add := func(tool, subject string) { calls = append(calls, NewCall(tool, subject)) }
	switch rule.Kind {
	case WholeTool:
		for _, tool := range schema.Tools() {
			if rule.names(tool.Name) {
				calls = append(calls, p.samples(tool.Name)...)
			}
		}
		for _, filler := range []string{"example", "other", "server__tool", "mcp__server__tool"} {
			add(rule.glob.fill(filler), "")
		}
	case Command:
		written := &Pattern{Specifier: rule.Specifier} // with PowerShell's aliases and letter case
		written.compileForm(rule.List)
		for _, filler := range fillers {
			add(rule.Tool, strings.TrimSpace(written.glob.fill(filler)))
		}
	case Path:
		for _, path := range p.samplePaths(rule) {
			add(rule.Tool, path)
			if rule.Tool == "Edit" {
				add("Write", path)
			}
		}
	case Domain:
		for _, labels := range expand(rule.segments, "www") {
			add(rule.Tool, "https://"+strings.Join(labels, ".")+"/")
		}
		if len(rule.segments) == 1 && rule.segments[0] == anyDepth {
			calls = p.samples(rule.Tool)
		}
	case Named:
		add(rule.Tool, rule.glob.fill(""))
		add(rule.Tool, rule.glob.fill("-foo"))
	}
	if rule.Param != "" {
		text := rule.value.fill("1")
		var value any = text
		if text != "null" && !strings.ContainsAny(text, `"[{`) {
			_ = json.Unmarshal([]byte(text), &value) // a number or boolean, if it reads as one
		}
		calls = append(calls, p.samples(rule.Tool)[0].with(rule.Param, value))
	}
	return calls
}

// samples returns ordinary calls of a tool.
func (p *Policy) samples(tool string) []Call {
	subjects := []string{""}
	switch tool {
	case "Bash", "PowerShell", "Monitor":
		subjects = []string{"make build", "curl https://example.test", "foo --bar", "ls"}
	case "Read", "Edit", "Write", "NotebookEdit":
		subjects = []string{"notes.txt", "src/foo", p.OS.Paths().Join(p.Home, "notes.txt"), "/srv/notes.txt"}
	case "WebFetch":
		subjects = []string{"https://example.test/", "https://docs.other.example/"}
	case "WebSearch":
		subjects = []string{"release notes"}
	case "Agent":
		subjects = []string{"Explore", "foo"}
	case "Skill", "Workflow":
		subjects = []string{"deploy", "foo"}
	}
	calls := make([]Call, len(subjects))
	for i, subject := range subjects {
		calls[i] = NewCall(tool, subject)
	}
	return calls
}

// expand returns sequences of names that the segments match: a shallow one, and a deep one.
func expand(segments []segment, filler string) [2][]string {
	var shallow, deep []string
	for _, s := range segments {
		if s == anyDepth {
			deep = append(deep, "sub")
		} else {
			shallow, deep = append(shallow, s.sample(filler)), append(deep, s.sample("x1"))
		}
	}
	return [2][]string{shallow, deep}
}

// sample returns a name that the segment matches.
func (s segment) sample(filler string) string {
	if s.exact == "" {
		return s.glob.fill(filler)
	}
	var name strings.Builder
	for runes, i := []rune(s.exact), 0; i < len(runes); i++ {
		switch runes[i] {
		case '*':
			name.WriteString(filler)
		case '?':
			name.WriteByte('x')
		case '[': // every member is escaped, and none is "]"
			name.WriteRune(runes[i+2])
			i += slices.Index(runes[i:], ']')
		case '\\':
			i++
			fallthrough
		default:
			name.WriteRune(runes[i])
		}
	}
	return name.String()
}

// casedSegments returns a path rule's segments as written, without folding case.
func (r *Rule) casedSegments() []segment {
	cased := &Pattern{Specifier: r.Specifier}
	cased.compilePath(r.List, func(text string) string { return text })
	return cased.segments
}

// samplePaths returns files that a path rule is likely to match; those under the start folder are relative.
func (p *Policy) samplePaths(rule *Rule) []string {
	var files, below []string
	for _, names := range expand(rule.casedSegments(), "foo") {
		path := p.absolute(p.Dir, strings.TrimSuffix(p.rootOf(rule), "/")+"/"+strings.Join(names, "/"))
		files = append(files, p.shorten(path))
		below = append(below, p.shorten(p.OS.Paths().Join(path, "notes.txt")))
	}
	if strings.HasSuffix(rule.Specifier, "/**") {
		return append(below, files...)
	}
	return append(files, below...)
}

// shorten writes a path from the start folder, unless it would then read as one from home.
func (p *Policy) shorten(path string) string {
	if short := display.SettingsPath(p.OS.Paths(), p.Dir, "", path); !strings.HasPrefix(short, "~") {
		return short
	}
	return path
}

// Miss returns a call that is close to what the rule matches, but is not matched.
func (p *Policy) Miss(rule *Rule) (Call, bool) {
	examples := p.Examples(rule)
	if len(examples) == 0 || rule.Exception {
		return Call{}, false
	}
	tool, subject := examples[0].Tool, examples[0].Subject()
	var subjects []string
	switch rule.Kind {
	case Command:
		fixed := strings.TrimSpace(rule.fixed().fill("foo"))
		program, rest, _ := strings.Cut(subject, " ")
		if program == "git" && rule.List != Allow {
			subjects = append(subjects, "git -C . "+rest)
		}
		subjects = append(subjects, subject+" --verbose", fixed+"-foo", program+" --verbose "+rest, "sh -c '"+subject+"'")
	case Path:
		for _, exception := range p.Exceptions(rule) {
			subjects = append(subjects, p.samplePaths(exception)[0])
		}
		named := strings.TrimSuffix(subject, "/notes.txt")
		if !p.OS.Paths().IsAbs(subject) {
			subjects = append(subjects, "sub/"+subject)
		}
		subjects = append(subjects, named+".bak", p.OS.Paths().Join(p.OS.Paths().Dir(p.rootOf(rule)), p.OS.Paths().Base(named)))
	case Domain:
		host := hostOf(subject)
		_, parent, _ := strings.Cut(host, ".")
		subjects = []string{"https://www." + host + "/", "https://" + parent + "/"}
	case Named:
		subjects = []string{subject + "-foo", "foo-" + subject}
	case Parameter:
		subjects = []string{subject}
	case WholeTool:
		if rule.staysInWorkingDirs() {
			subjects = []string{"/srv/notes.txt"}
		} else if server, name := rule.MCP(); name != "" && server != "" {
			tool, subjects = mcpPrefix+server+"__other", []string{""}
		}
	}
	matches := p.matcher(rule)
	for _, subject := range subjects {
		call := NewCall(tool, subject)
		if _, err := ParseCall(call.String()); err == nil && !matches(call) {
			return call, true
		}
	}
	return Call{}, false
}
