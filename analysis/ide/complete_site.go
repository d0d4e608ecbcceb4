package ide

import (
	"slices"
	"sort"
	"strings"

	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/source"
)

// A site is the place where a key or a value is being typed.
type site struct {
	tree *jsonc.Tree
	// container is nil in a blank file.
	container *jsonc.Node
	// entry is the member or element being typed, and previous the one before it. Either may be nil.
	entry, previous *jsonc.Node
	// naming is set where a key goes.
	naming bool
	// span covers what has been typed, with its quotes.
	span source.Span
	// text is that without quotes and escapes, and cursor an offset in it.
	text   string
	cursor int
	// token is set if what has been typed starts with a double quote; closed, if it also ends with one.
	token  *jsonc.Node
	closed bool
}

// siteAt returns nil where nothing can be typed: in a comment, or outside the outer brackets.
func siteAt(tree *jsonc.Tree, offset int) *site {
	s := &site{tree: tree, span: tree.File.Span(offset, offset), container: tree.Root}
	switch {
	case slices.ContainsFunc(tree.Faults, func(f jsonc.Fault) bool {
		return f.Cause == jsonc.Comment && f.Span.Start < offset && f.Span.Contains(offset)
	}):
		return nil
	case strings.TrimSpace(tree.File.Text) == "":
		s.naming = true
		return s
	case !s.isInside(tree.Root):
		return nil
	}
	for s.findNeighbours(); s.isInside(s.entry); s.findNeighbours() {
		s.container = s.entry
	}
	s.naming = s.container.Kind == jsonc.Object
	switch entry := s.entry; {
	case entry == nil:
	case entry.Key != nil && s.touches(entry.Key):
		return s.typing(entry.Key)
	case entry.Kind != jsonc.Missing && !isContainer(entry) && s.touches(entry):
		s.naming = false
		return s.typing(entry)
	case entry.Kind == jsonc.Missing && strings.Trim(tree.File.Text[entry.Key.Span.End:offset], " \t") == ":":
		s.naming = false
	case offset <= entry.Span.Start && entry.Kind != jsonc.Missing || offset == entry.Span.End:
		return nil
	default:
		s.entry, s.previous = nil, entry
	}
	return s
}

func (s *site) hasFault(cause jsonc.Cause, n *jsonc.Node) bool {
	return slices.ContainsFunc(s.tree.Faults, func(f jsonc.Fault) bool { return f.Cause == cause && f.Span.Start == n.Span.Start })
}

func (s *site) isInside(n *jsonc.Node) bool {
	return isContainer(n) && n.Span.Start < s.span.Start && (s.span.Start < n.Span.End || s.hasFault(jsonc.UnclosedBracket, n))
}

// findNeighbours takes the last entry that starts before the cursor as the one being typed.
func (s *site) findNeighbours() {
	entries := s.container.Children
	s.entry, s.previous = nil, nil
	count := sort.Search(len(entries), func(i int) bool { return entries[i].Entry().Start >= s.span.Start })
	if count > 0 {
		s.entry = entries[count-1]
	}
	if count > 1 {
		s.previous = entries[count-2]
	}
}

// touches also counts the end of the line of a string that is not closed yet.
func (s *site) touches(token *jsonc.Node) bool {
	offset := s.span.Start
	return token.Span.Start < offset && (offset <= token.Span.End ||
		s.hasFault(jsonc.UnclosedString, token) && strings.Trim(s.tree.File.Text[token.Span.End:offset], " \t") == "")
}

// typing completes the site from the token under the cursor.
func (s *site) typing(token *jsonc.Node) *site {
	file, offset := s.tree.File, s.span.Start
	written := token.Span.Text()
	if strings.ContainsAny(file.Text[token.Span.Start:offset], "\r\n") {
		return nil
	}
	if !strings.HasPrefix(written, `"`) {
		s.span, s.text, s.cursor = token.Span, token.Text, min(offset-token.Span.Start, len(token.Text))
		return s
	}
	// A quote that starts another string can seem to close this one.
	after := strings.TrimLeft(file.Text[token.Span.End:], " \t")
	s.closed = !s.hasFault(jsonc.UnclosedString, token) && !strings.ContainsAny(written, "\r\n") && (after == "" || strings.ContainsAny(after[:1], ",:]}\r\n/\""))
	s.token, s.span.Start, s.text, s.cursor = token, token.Span.Start, token.Text, token.TextOffset(offset)
	switch {
	case !s.closed:
		s.text = s.text[:s.cursor] + file.Text[min(token.Span.End, offset):offset]
		s.cursor = len(s.text)
	case offset == token.Span.End:
		return nil
	default:
		s.span.End = token.Span.End
	}
	return s
}

// offerKeys takes items whose Text is the value to go with the key.
func (s *site) offerKeys(items []Completion) Completions {
	hasValue := strings.HasPrefix(strings.TrimLeft(s.tree.File.Text[s.span.End:], " \t"), ":")
	for i, item := range items {
		items[i].Text = `"` + escaped(item.Label) + `"`
		if !hasValue {
			items[i].Text += ": " + item.Text
		}
		if s.container == nil {
			items[i].Text = items[i].Text.between("{", "}")
		}
	}
	return s.offerWhole(items)
}

// offerValues takes whole JSON values, and a phrase for a string.
func (s *site) offerValues(values []Completion, p phrase) Completions {
	if p.start > 0 || p.end < len(s.text) && len(p.items) > 0 {
		return s.offerPart(p)
	}
	for _, item := range p.items {
		item.Text = `"` + item.Text + `"`
		values = append(values, item)
	}
	offered := s.offerWhole(values)
	offered.Incomplete = p.incomplete
	return offered
}

// offerWhole replaces the token, and supplies the commas around it. An opening
// quote stays, so that editors compare what was typed with the bare labels.
func (s *site) offerWhole(items []Completion) Completions {
	offered := Completions{Span: s.span, Items: items[:0], Additional: s.commaBefore()}
	if s.token != nil {
		offered.Span.Start++
	}
	comma := s.commaAfter()
	for _, item := range items {
		rest, isString := strings.CutPrefix(string(item.Text), `"`)
		if s.token != nil && !isString {
			continue
		} else if s.token != nil {
			item.Text = Template(rest)
		}
		item.Text += comma
		offered.Items = append(offered.Items, item)
	}
	return offered
}

func (s *site) offerPart(p phrase) Completions {
	if s.token == nil {
		return Completions{}
	}
	offered := Completions{Span: s.token.SubSpan(p.start, p.end), Items: p.items, Incomplete: p.incomplete}
	if !s.closed {
		offered.Span.Start, offered.Span.End = offered.Span.Start+max(p.start-len(s.token.Text), 0), s.span.End
		for i := range offered.Items {
			offered.Items[i].Text += `"` + s.commaAfter()
		}
	}
	return offered
}

func (s *site) commaBefore() []source.Edit {
	if s.previous == nil || s.previous.Kind == jsonc.Missing || !s.naming && s.container.Kind == jsonc.Object {
		return nil
	}
	end := s.previous.Span.End
	if strings.HasPrefix(s.nextToken(end), ",") {
		return nil
	}
	return []source.Edit{{Span: s.tree.File.Span(end, end), Text: ","}}
}

func (s *site) commaAfter() Template {
	if next := s.nextToken(s.span.End); next == "" || strings.ContainsAny(next[:1], ",:]}") {
		return ""
	}
	return ","
}

// nextToken returns the text from the first token at or after offset.
func (s *site) nextToken(offset int) string {
	text := s.tree.File.Text
	for _, fault := range s.tree.Faults {
		if fault.Cause == jsonc.Comment && fault.Span.Start >= offset && strings.TrimSpace(text[offset:fault.Span.Start]) == "" {
			offset = fault.Span.End
		}
	}
	return strings.TrimLeft(text[offset:], " \t\r\n")
}

// isTaken reports whether the object has a member of this name, other than the one being typed.
func (s *site) isTaken(name string) bool {
	return s.container != nil && slices.ContainsFunc(s.container.Children, func(member *jsonc.Node) bool {
		return member != s.entry && member.Name() == name
	})
}

// isListed reports whether the list has this string, apart from the one being typed.
func (s *site) isListed(text string) bool {
	return slices.ContainsFunc(s.container.Elements(), func(element *jsonc.Node) bool { return element != s.entry && element.Text == text })
}

// wordEnd returns the offset of the first of the separators after the cursor, or the end.
func (s *site) wordEnd(separators string) int {
	if i := strings.IndexAny(s.text[s.cursor:], separators); i >= 0 {
		return s.cursor + i
	}
	return len(s.text)
}
