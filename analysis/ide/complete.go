package ide

import (
	"iter"
	"slices"
	"strings"

	"settings-ls/analysis"
	"settings-ls/analysis/display"
	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/secret"
	"settings-ls/analysis/source"
)

// Completions are the texts that can replace Span, which lies on the cursor's line.
type Completions struct {
	Span source.Span
	// Items are in the order in which to show them.
	Items []Completion
	// Additional edits go with any of the items.
	Additional []source.Edit
	// Incomplete is set if typing on can bring other items.
	Incomplete bool
}

// A Completion is one text on offer.
type Completion struct {
	Label string
	Kind  CompletionKind
	// Description is Markdown.
	Description string
	Text        Template
}

// A CompletionKind chooses a completion's icon.
type CompletionKind uint8

// The kinds of completion.
const (
	KeyCompletion CompletionKind = iota
	ValueCompletion
	SnippetCompletion
	ToolCompletion
	VariableCompletion
	FileCompletion
	FolderCompletion
)

// A Template is JSON text with placeholders for the user to fill in. Its later
// lines are indented by tabs, from the line on which it starts.
type Template string

// placeholderMark stands on both sides of a placeholder. JSON text cannot hold it.
const placeholderMark = "\x00"

func placeholder(text string) Template { return Template(placeholderMark + text + placeholderMark) }

// Parts yields the pieces of the text, and whether each is a placeholder.
func (t Template) Parts() iter.Seq2[string, bool] {
	return func(yield func(string, bool) bool) {
		isPlaceholder := false
		for part := range strings.SplitSeq(string(t), placeholderMark) {
			if !yield(part, isPlaceholder) {
				return
			}
			isPlaceholder = !isPlaceholder
		}
	}
}

// Plain returns the text to put at a span, for an editor that has no snippets.
func (t Template) Plain(at source.Span) string {
	text := strings.ReplaceAll(string(t), placeholderMark, "")
	if !strings.Contains(text, "\n") {
		return text
	}
	line := at.File.Line(at.Line()).Text()
	indent := line[:len(line)-len(strings.TrimLeft(line, " \t"))]
	if !strings.HasPrefix(indent, "\t") {
		text = strings.ReplaceAll(text, "\t", "  ")
	}
	return strings.ReplaceAll(text, "\n", at.File.LineEnd()+indent)
}

// between puts the text on lines of its own, indented, between two brackets.
func (t Template) between(opening, closing Template) Template {
	return opening + Template(strings.ReplaceAll("\n"+string(t), "\n", "\n\t")) + "\n" + closing
}

// escaped returns text as it is written inside a JSON string.
func escaped(text string) Template {
	if !strings.ContainsFunc(text, func(c rune) bool { return c < ' ' || c > '~' || c == '"' || c == '\\' }) {
		return Template(text)
	}
	quoted := jsonc.Quote(text)
	return Template(quoted[1 : len(quoted)-1])
}

// words makes completions that insert their labels inside a string.
func words(kind CompletionKind, labels ...string) []Completion {
	items := make([]Completion, len(labels))
	for i, label := range labels {
		items[i] = Completion{Label: label, Kind: kind, Text: escaped(label)}
	}
	return items
}

// foundWords is words for names that come from the user's files. It leaves out any that holds a credential.
func foundWords(kind CompletionKind, labels ...string) []Completion {
	return words(kind, slices.DeleteFunc(labels, func(label string) bool { return label != display.Printable(secret.Mask(label)) })...)
}

// A phrase offers items for part of a string: what lies between two offsets in its content.
type phrase struct {
	start, end int
	items      []Completion
	incomplete bool
}

type completer struct{ *analysis.View }

// Complete returns what can be typed at offset, in text of any state.
func Complete(view *analysis.View, offset int) Completions {
	v := completer{view}
	if view.IsMarkdown() {
		return v.completeFields(offset)
	}
	s := siteAt(v.Tree(), offset)
	switch {
	case s == nil || v.Document != nil && v.Document.Err != nil:
		return Completions{}
	case v.ConfigFile != nil && s.naming:
		return s.offerKeys(configKeys(s))
	case v.ConfigFile != nil:
		return s.offerValues(v.configValues(s))
	case s.naming:
		return s.offerKeys(v.keys(s))
	}
	return s.offerValues(v.values(s))
}
