package ide

import (
	"slices"
	"strings"

	"settings-ls/analysis/frontmatter"
	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/lazy"
	"settings-ls/analysis/source"
	"settings-ls/schema"
)

// caret stands for the cursor in a copy of the front matter, so that the YAML parser finds its place.
const caret = "\ue000"

// bareLine matches a line that may become a field: its indentation, and a word.
var bareLine = lazy.Compile(`^([ \t]*(?:- +)*)[\w-]*` + caret + `[\w-]*`)

// completeFields is Complete for front matter. The line being typed is seldom YAML
// yet, so it is read first as a field without its colon, then as a value left open.
func (v completer) completeFields(offset int) Completions {
	file := v.File()
	line := file.Line(file.Span(offset, offset).Line())
	block, closed := frontmatter.Block(file)
	rest := ""
	if closed && line.End <= block.End {
		rest = file.Text[line.End:block.End]
	}
	if offset > line.End || closed && offset >= block.End || line.Start == 0 {
		return Completions{}
	}
	typed := file.Text[line.Start:offset] + caret + file.Text[offset:line.End]
	readings := []string{typed + closers(typed)}
	if bare := bareLine().FindString(typed); bare == strings.TrimRight(typed, " \t") {
		readings = []string{bare + ":", typed}
	}
	for _, reading := range readings {
		tree := v.Document.ParseFields(source.NewFile(file.Path, file.Text[:line.Start]+reading+rest+"\n---"))
		s := siteOfCaret(tree, offset)
		if s == nil {
			continue
		}
		var p phrase
		if s.naming {
			p = v.fieldPhrase(s, typed, strings.HasPrefix(strings.TrimLeft(file.Text[offset+len(s.text)-s.cursor:line.End], ` "'`), ":"))
		} else {
			p = v.valuePhrase(s)
		}
		if len(p.items) > 0 && p.start <= s.cursor && s.cursor <= p.end {
			span := s.token.SubSpan(p.start, p.end+len(caret))
			return Completions{Span: file.Span(max(span.Start, line.Start), min(span.End-len(caret), line.End)), Items: p.items, Incomplete: p.incomplete}
		}
	}
	return Completions{}
}

// closers returns the quote and bracket that a line's value leaves open.
func closers(line string) (missing string) {
	value := strings.TrimLeft(line, " \t-")
	if _, after, isField := strings.Cut(value, ": "); isField && !strings.ContainsAny(value[:1], `"'`) {
		value = strings.TrimLeft(after, " ")
	}
	for _, quote := range []string{`"`, `'`} {
		if (strings.HasPrefix(value, quote) || strings.HasPrefix(value, "[")) && strings.Count(value, quote)%2 == 1 {
			missing = quote
		}
	}
	if strings.HasPrefix(value, "[") && !strings.Contains(value, "]") {
		missing += "]"
	}
	return missing
}

// siteOfCaret returns nil if no key or value holds the caret. The site's text is without it.
func siteOfCaret(tree *jsonc.Tree, offset int) *site {
	for n := range tree.Root.Walk() {
		for _, token := range []*jsonc.Node{n.Key, n} {
			if before, after, found := strings.Cut(token.Str(), caret); found && token.Span.Contains(offset) {
				return &site{tree: tree, container: n.Parent, entry: n, naming: token != n, token: token, text: before + after, cursor: len(before)}
			}
		}
	}
	return nil
}

func (v completer) fieldPhrase(s *site, line string, hasColon bool) phrase {
	items := v.keys(s)
	object := v.Document.KeyOf(s.container)
	// Later lines are indented from the line's start, but belong under the field's name.
	newline := "\n" + strings.Repeat(" ", len(strings.TrimLeft(line, " \t"))-len(strings.TrimLeft(line, " \t-")))
	for i, item := range items {
		key := object.Child(item.Label)
		if s.container.Parent == nil {
			key = v.Document.Catalog.Lookup(item.Label)
		}
		items[i].Text = Template(item.Label)
		if !hasColon {
			items[i].Text += ":" + Template(strings.ReplaceAll(string(blockValue(key, item)), "\n", newline))
		}
	}
	return phrase{end: len(s.text), items: items}
}

// blockValue writes a key's skeleton as people write YAML, from the colon on.
func blockValue(key *schema.Key, item Completion) Template {
	switch {
	case key.IsEntryOf(schema.HoldsHooks):
		group := Template("\n  - ")
		if matcher, matches := usualMatcher(schema.LookupEvent(item.Label)); matches {
			group += `matcher: "` + placeholder(matcher) + "\"\n    "
		}
		return group + "hooks:\n      - type: command\n        command: " + placeholder("")
	case key != nil && key.Split:
		return " " + placeholder("")
	case item.Text[0] == '[':
		return "\n  - " + placeholder("")
	case item.Text[0] == '{':
		return "\n  " + placeholder("")
	}
	return " " + Template(strings.Trim(string(item.Text), `"`))
}

func (v completer) valuePhrase(s *site) phrase {
	// A parenthesis that is still open takes in the rules after it.
	if after := s.text[s.cursor:]; s.container.Kind == jsonc.Array && strings.Count(s.text, "(") > strings.Count(s.text, ")") && strings.ContainsAny(after, ", ") {
		s.text = s.text[:s.cursor+strings.IndexAny(after, ", ")]
	}
	whole, p := v.values(s)
	for i, item := range p.items {
		p.items[i].Text = inStyle(item.Text, s.token.Style, p.start == 0 && p.end == len(s.text))
	}
	if p.start == 0 && s.token.Style == jsonc.YAMLBare {
		p.items = append(p.items, slices.DeleteFunc(whole, func(item Completion) bool { return item.Kind != ValueCompletion })...)
	}
	return p
}

// inStyle rewrites the inside of a JSON string, or of several in a list, for a YAML string.
func inStyle(json Template, style jsonc.Style, isWhole bool) Template {
	text := strings.ReplaceAll(string(json), "\",\n\"", ", ")
	if style == jsonc.YAMLDoubleQuoted {
		return Template(text)
	}
	text = strings.NewReplacer(`\"`, `"`, `\\`, `\`).Replace(text)
	switch quoted := strings.ReplaceAll(text, "'", "''"); {
	case style == jsonc.YAMLSingleQuoted:
		text = quoted
	case isWhole && strings.HasPrefix(text, `"`):
		text = "'" + quoted + "'"
	}
	return Template(text)
}
