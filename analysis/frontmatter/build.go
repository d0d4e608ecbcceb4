package frontmatter

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"

	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/source"
)

// A builder converts the library's nodes, which know only where they start, to nodes with spans.
type builder struct {
	block source.Span
	lines []source.Span
	// verbatim holds the numbers of the lines whose value loosen has taken out.
	verbatim map[int]bool
	// budget is what is left of maxExpansion, and below 0 once any limit is passed.
	budget, values int
	// last is the latest place looked up, so that a long line is walked once.
	last struct{ line, column, offset int }
}

func newBuilder(block source.Span) *builder {
	b := &builder{block: block, verbatim: map[int]bool{}, budget: maxExpansion}
	start := block.Start
	for line := range strings.Lines(withLineFeeds(block.Text())) {
		b.lines = append(b.lines, block.File.Span(start, start+len(strings.TrimRight(line, space))))
		start += len(line)
	}
	return b
}

// line returns a line of the block, or the nearest one.
func (b *builder) line(number int) source.Span { return b.lines[max(min(number, len(b.lines)), 1)-1] }

// rest returns the block from an offset in the file on.
func (b *builder) rest(offset int) string { return b.block.File.Text[offset:b.block.End] }

func (b *builder) start(y *yaml.Node) int {
	at, line := &b.last, b.line(y.Line)
	if at.line != y.Line || at.column > y.Column {
		at.line, at.column, at.offset = y.Line, 1, line.Start
	}
	for ; at.column < y.Column && at.offset < line.End; at.column++ {
		_, size := utf8.DecodeRuneInString(b.rest(at.offset))
		at.offset += size
		b.budget--
	}
	return at.offset
}

func (b *builder) node(y *yaml.Node, depth int) *jsonc.Node {
	start := b.start(y)
	n := &jsonc.Node{Kind: jsonc.Null, Text: "null", Style: jsonc.YAMLBare, Span: b.block.File.Span(start, start)}
	if b.budget, b.values = b.budget-len(y.Value), b.values+1; b.budget < 0 || b.values > maxValues || depth > jsonc.MaxDepth {
		b.budget = -1
		return n
	}
	switch y.Kind {
	case yaml.AliasNode: // what is inside keeps the spans at the anchor
		n = b.node(y.Alias, depth+1)
		n.Span = b.block.File.Span(start, min(start+len("*")+len(y.Value), b.block.End))
	case yaml.ScalarNode:
		b.scalar(n, y)
		b.budget -= n.Span.End - start
	default:
		b.collection(n, y, depth)
	}
	return n
}

func (b *builder) collection(n *jsonc.Node, y *yaml.Node, depth int) {
	n.Kind, n.Text = jsonc.Array, ""
	if y.Kind == yaml.MappingNode {
		n.Kind = jsonc.Object
	}
	var key *jsonc.Node
	var merged []*jsonc.Node
	for _, content := range y.Content {
		child := b.node(content, depth+1)
		n.Span.End = max(n.Span.End, child.Span.End)
		switch {
		case n.Kind == jsonc.Array:
			n.Children = append(n.Children, child)
		case key == nil:
			key = child
			for inner := key; inner.Is(jsonc.Array) && len(inner.Children) == 1; key.Text = inner.Text {
				inner = inner.Children[0] // as in JavaScript, a list of one reads as its element
			}
			key.Kind, key.Children = jsonc.String, nil
		case key.Text == "<<" && (child.Kind == jsonc.Object || child.Kind == jsonc.Array):
			for _, source := range slices.Backward(append(child.Elements(), child)) { // of a list, the first wins
				merged = append(merged, source.Members()...)
			}
			key = nil
		default:
			child.Key, key.Parent = key, child
			n.Children, key = append(n.Children, child), nil
		}
	}
	n.Children = slices.Concat(merged, n.Children)
	for _, child := range n.Children {
		child.Parent = n
	}
	if y.Style&yaml.FlowStyle != 0 {
		rest := strings.TrimLeft(b.rest(n.Span.End), space+",[{")
		if b.budget -= len(b.rest(n.Span.End)) - len(rest); strings.IndexAny(rest, "]}") == 0 {
			n.Span.End = b.block.End - len(rest) + 1
		}
	}
}

func (b *builder) scalar(n *jsonc.Node, y *yaml.Node) {
	if b.verbatim[y.Line] && y.Column > 1 {
		n.Span.End = b.line(y.Line).End
		n.Kind, n.Text = jsonc.String, n.Span.Text()
		return
	}
	if y.Value == "" && y.Style&^yaml.TaggedStyle == 0 {
		return
	}
	raw := b.rest(n.Span.Start)
	for strings.HasPrefix(raw, "&") || strings.HasPrefix(raw, "!") { // an anchor or a tag
		raw = strings.TrimLeft(raw[strings.IndexAny(raw+" ", space):], space)
	}
	n.Kind, n.Text = jsonc.String, textOf(y)
	written, quote := n.Text, ""
	switch {
	case y.Style&yaml.DoubleQuotedStyle != 0:
		n.Style, quote = jsonc.YAMLDoubleQuoted, `"`
	case y.Style&yaml.SingleQuotedStyle != 0:
		n.Style, quote = jsonc.YAMLSingleQuoted, `'`
	case y.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0:
		if written = strings.TrimRight(written, space); written != "" {
			_, raw, _ = strings.Cut(raw, "\n")
			raw = strings.TrimLeft(raw, space)
		}
	}
	n.Span = b.block.File.Span(b.block.End-len(raw), b.block.End)
	n.Span.End = n.SubSpan(0, len(written)).End
	if quote != "" {
		n.Span.End += strings.Index(b.rest(n.Span.End), quote) + 1
	}
	switch y.ShortTag() {
	case "!!null":
		n.Kind, n.Text = jsonc.Null, "null"
	case "!!bool":
		n.Kind, n.Text = jsonc.Bool, strings.ToLower(y.Value)
	case "!!int", "!!float":
		if _, err := strconv.ParseFloat(y.Value, 64); err == nil {
			n.Kind = jsonc.Number
		}
	}
}
