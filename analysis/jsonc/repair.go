package jsonc

import (
	"slices"
	"strings"

	"settings-ls/analysis/source"
)

// A repairer walks the tokens of a text and collects the patches that make it
// strict JSON. hujson stops at the first error; this pass lets it see them all.
type repairer struct {
	file *source.File
	text string
	pos  int
	// lastEnd is where the last token ended, and so where missing ones belong.
	lastEnd int
	// byIndent lets indentation say where a bracket is missing or extra.
	byIndent bool
	// open holds the offsets of the brackets being read; -1 stands for a missing one.
	open       []int
	inConflict bool

	patches []source.Edit
	faults  []Fault
	nodes   int
	// refusal is set once the text is past a limit; nothing more is read.
	refusal *Fault
}

func repair(file *source.File) *repairer {
	plain := (&repairer{file: file, text: file.Text}).document()
	unbalanced := slices.ContainsFunc(plain.faults, func(f Fault) bool {
		return f.Cause == UnclosedBracket || f.Cause == ExtraBracket || f.Cause == TrailingText
	})
	if unbalanced {
		if indented := (&repairer{file: file, text: file.Text, byIndent: true}).document(); len(indented.faults) <= len(plain.faults) {
			return indented
		}
	}
	return plain
}

func (r *repairer) document() *repairer {
	for r.skipBlank(); r.pos < len(r.text) && !r.startsValue(); r.skipBlank() {
		r.skipStray()
	}
	switch {
	case r.pos == len(r.text):
	case r.startsMember():
		r.bareMembers()
	default:
		r.value()
	}
	if r.refusal != nil {
		r.faults = []Fault{*r.refusal}
		return r
	}
	if r.skipBlank(); r.pos < len(r.text) {
		r.trailingText()
	}
	slices.SortStableFunc(r.faults, func(a, b Fault) int { return a.Span.Start - b.Span.Start })
	return r
}

// bareMembers reads members that were pasted without the braces around them.
func (r *repairer) bareMembers() {
	start := r.pos
	opening := r.patch(start, start, "{")
	r.nodes++
	r.open = append(r.open, -1)
	fix := []source.Edit{opening}
	if !r.entries('}') {
		fix = append(fix, r.patch(r.lastEnd, r.lastEnd, "}"))
	}
	r.fault(MissingBraces, start, start+1, true, fix...)
}

func (r *repairer) trailingText() {
	start := r.pos
	rest := strings.TrimRight(r.text[start:], blanks)
	patch := r.patch(start, len(r.text), "")
	switch patch.Span.Start, patch.Span.End = r.lastEnd, start+len(rest); {
	case strings.Trim(r.text[r.lastEnd:start], blanks) != "":
		r.fault(TrailingText, start, r.lineEnd(start), true)
	case rest == ",":
		r.fault(TrailingComma, start, start+1, false, patch)
	case strings.Trim(rest, "}]"+blanks) == "":
		r.fault(ExtraBracket, start, start+1, false, patch)
	default:
		r.fault(TrailingText, start, r.lineEnd(start), true)
	}
}

// value reads the value that starts at r.pos.
func (r *repairer) value() {
	r.nodes++
	switch c := r.text[r.pos]; {
	case c == '{':
		r.container('}')
	case c == '[':
		r.container(']')
	case r.startsString():
		r.quoted(false)
	default:
		r.word(false)
	}
}

func (r *repairer) container(closer byte) {
	start := r.pos
	if len(r.open) == MaxDepth {
		r.refuse(TooDeep)
		return
	}
	r.open = append(r.open, start)
	r.advance(1)
	if !r.entries(closer) {
		text := string(closer)
		if strings.Contains(r.text[start:r.lastEnd], "\n") {
			text = r.file.LineEnd() + indentAt(r.text, start) + text
		}
		r.fault(UnclosedBracket, start, start+1, true, r.patch(r.lastEnd, r.lastEnd, text))
	}
	r.open = r.open[:len(r.open)-1]
}

func (r *repairer) refuse(cause Cause) {
	r.refusal = &Fault{Cause: cause, Span: r.file.Span(r.pos, r.pos+1)}
	r.lastEnd, r.pos = r.pos, len(r.text)
}

// entries reads members or elements, and reports whether their closer ended them.
func (r *repairer) entries(closer byte) (closed bool) {
	count, comma, previous := 0, -1, 0
	for r.refusal == nil {
		r.skipBlank()
		if r.pos == len(r.text) || r.belongsOutside(closer) {
			break
		}
		switch c := r.text[r.pos]; {
		case c == closer && !r.closesTooEarly():
			if comma >= 0 {
				r.fault(TrailingComma, comma, comma+1, false, r.patch(comma, comma+1, ""))
			}
			r.advance(1)
			return true
		case c == '}' || c == ']':
			r.drop(ExtraBracket, 1, true)
		case c == ',' && (count == 0 || comma >= 0):
			r.drop(ExtraComma, 1, false)
		case c == ',':
			comma = r.pos
			r.pos++
		case !r.startsValue():
			r.skipStray()
		case r.nodes >= MaxNodes:
			r.refuse(TooMany)
		default:
			if count > 0 && comma < 0 {
				r.missingComma(r.text[previous:r.lastEnd])
			}
			count, comma, previous = count+1, -1, r.pos
			if closer == '}' {
				r.member()
			} else {
				r.value()
			}
		}
	}
	if comma >= 0 {
		r.unread(comma) // it separates the entries of an outer bracket
	}
	return false
}

func (r *repairer) missingComma(previous string) {
	r.fault(MissingComma, r.lastRuneStart(), r.lastEnd, false, r.patch(r.lastEnd, r.lastEnd, ","))
	// "Bash(echo " ")" may as well be one string.
	mayGoOn := r.innermost() == '[' && previous[0] == '"' && !isWhole(strings.Trim(previous, `"`)) && !strings.Contains(r.text[r.lastEnd:r.pos], "\n")
	r.doubtIf(mayGoOn || r.swallowedSeparator(r.lastEnd, ",") || hidesBoundary(r.text[r.lastEnd:r.pos]))
}

// belongsOutside reports whether the token at r.pos shows that the innermost bracket was left open.
func (r *repairer) belongsOutside(closer byte) bool {
	c := r.text[r.pos]
	if indent, openerIndent, ok := r.indents(); ok && len(r.open) > 1 {
		if indent < openerIndent || indent == openerIndent && c != closer {
			return true
		}
	}
	switch c {
	case closer:
		return false
	case '}':
		return r.inside('{')
	case ']':
		return r.inside('[')
	}
	return r.byIndent && closer == ']' && r.inside('{') && r.startsMember()
}

// closesTooEarly reports whether the closer at r.pos is one too many.
func (r *repairer) closesTooEarly() bool {
	if indent, openerIndent, ok := r.indents(); ok && indent > openerIndent {
		return true
	}
	if !r.byIndent || len(r.open) > 1 {
		return false
	}
	rest, more := strings.CutPrefix(strings.TrimLeft(r.text[r.pos+1:], blanks), ",")
	return more && strings.HasPrefix(strings.TrimLeft(rest, blanks), `"`)
}

// indents compares the token at r.pos, if it starts a line, with the line of the innermost bracket.
func (r *repairer) indents() (token, opener int, ok bool) {
	if !r.byIndent || r.open[len(r.open)-1] < 0 {
		return 0, 0, false
	}
	before := strings.TrimRight(r.text[:r.pos], " \t")
	if !strings.HasSuffix(before, "\n") {
		return 0, 0, false
	}
	return r.pos - len(before), len(indentAt(r.text, r.open[len(r.open)-1])), true
}

// innermost returns the bracket being read; a missing one is a brace.
func (r *repairer) innermost() byte {
	if len(r.open) == 0 || r.open[len(r.open)-1] < 0 {
		return '{'
	}
	return r.text[r.open[len(r.open)-1]]
}

func (r *repairer) inside(opener byte) bool {
	return slices.ContainsFunc(r.open, func(at int) bool { return at < 0 && opener == '{' || at >= 0 && r.text[at] == opener })
}

func (r *repairer) member() {
	start := r.pos
	r.nodes++
	switch c := r.text[start]; {
	case c == '{' || c == '[':
		r.patch(start, start, `"":`)
		r.fault(MissingKey, start, start+1, true)
		r.value()
		return
	case r.startsString():
		r.quoted(true)
	default:
		r.word(true)
	}
	keyEnd := r.lastEnd
	r.skipBlank()
	colon := r.pos < len(r.text) && (r.text[r.pos] == ':' || r.text[r.pos] == '=')
	if colon {
		if r.text[r.pos] == '=' {
			r.fault(MissingColon, r.pos, r.pos+1, false, r.patch(r.pos, r.pos+1, ":"))
		}
		r.advance(1)
		r.skipBlank()
	}
	onLaterLine := strings.IndexByte(r.text[r.lastEnd:r.pos], '\n') >= 0
	if r.pos == len(r.text) || !r.startsValue() || onLaterLine && r.startsMember() {
		if !colon {
			r.patch(keyEnd, keyEnd, ":")
		}
		r.patch(r.lastEnd, r.lastEnd, "null")
		r.nodes++
		r.fault(MissingValue, start, keyEnd, true)
		return
	}
	if !colon {
		r.fault(MissingColon, start, keyEnd, onLaterLine, r.patch(keyEnd, keyEnd, ":"))
		// Two strings on two lines may be the entries of a list.
		r.doubtIf(onLaterLine && r.startsString() || r.swallowedSeparator(keyEnd, ":"))
	}
	r.value()
}

func (r *repairer) advance(n int) {
	r.pos += n
	r.lastEnd = r.pos
}

// unread goes back to offset, forgetting what was found from there on.
func (r *repairer) unread(offset int) {
	r.pos = offset
	for len(r.patches) > 0 && r.patches[len(r.patches)-1].Span.End > offset {
		r.patches = r.patches[:len(r.patches)-1]
	}
	for len(r.faults) > 0 && r.faults[len(r.faults)-1].Span.Start > offset {
		r.faults = r.faults[:len(r.faults)-1]
	}
}

// drop deletes the n bytes at r.pos.
func (r *repairer) drop(cause Cause, n int, guess bool) {
	r.patch(r.pos, r.pos+n, "")
	r.fault(cause, r.pos, r.pos+n, guess, source.Edit{Span: withItsLine(r.file.Span(r.pos, r.pos+n))})
	r.pos += n
}

func (r *repairer) patch(start, end int, text string) source.Edit {
	edit := source.Edit{Span: r.file.Span(start, end), Text: text}
	r.patches = append(r.patches, edit)
	return edit
}

func (r *repairer) fault(cause Cause, start, end int, guess bool, fix ...source.Edit) {
	r.faults = append(r.faults, Fault{Cause: cause, Span: r.file.Span(start, end), Fix: fix, Guess: guess})
}
