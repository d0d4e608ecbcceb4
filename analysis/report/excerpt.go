package report

import (
	"strings"
	"sync"
	"unicode/utf8"

	"settings-ls/analysis/display"
	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/secret"
	"settings-ls/analysis/source"
)

// excerpts quotes the text of one file with its credentials masked.
type excerpts struct {
	tree    *jsonc.Tree
	secrets func() secret.Places
}

// An excerpt is part of one line, fit for a terminal, split around a span.
type excerpt struct{ before, marked, after string }

// newExcerpts prepares to quote from a file.
func newExcerpts(tree *jsonc.Tree) *excerpts {
	return &excerpts{tree, sync.OnceValue(func() secret.Places { return secret.InFile(tree) })}
}

// at quotes the line on which span starts. Of a long line it keeps the surroundings.
func (e *excerpts) at(span source.Span) excerpt {
	const context, longest = 60, 120
	line := span.File.Line(span.Line())
	start := min(span.Start, line.End)
	end := e.runeStart(min(span.End, line.End, start+longest))
	from, to := min(e.runeStart(max(line.Start, start-context)), start), e.runeStart(min(line.End, end+context))
	show := func(from, to int) string {
		return display.Printable(strings.ReplaceAll(e.masked(from, to), "\t", "    "))
	}
	quoted := excerpt{show(from, start), show(start, end), show(end, to)}
	if from > line.Start {
		quoted.before = "…" + quoted.before
	}
	if to < line.End {
		quoted.after += "…"
	}
	return quoted
}

// masked returns the text between two offsets, without any part of a credential.
func (e *excerpts) masked(from, to int) string {
	return secret.Redact(e.tree.File.Text[from:to], e.secrets().Within(from, to))
}

// maskedEdit returns the whole text of an edited file. An edit can move a credential to where nothing marks it.
func (e *excerpts) maskedEdit(edited *jsonc.Tree) string {
	text, original := newExcerpts(edited).masked(0, len(edited.File.Text)), e.masked(0, len(e.tree.File.Text))
	var values []string
	for _, s := range e.secrets() {
		values = append(values, e.tree.File.Text[s.Start:s.End])
	}
	return secret.Hider(values, original)(text)
}

// runeStart moves on to the start of a character. It also passes the stray bytes of another encoding.
func (e *excerpts) runeStart(offset int) int {
	text := e.tree.File.Text
	for steps := 1; steps < utf8.UTFMax && offset < len(text) && !utf8.RuneStart(text[offset]); steps++ {
		offset++
	}
	return offset
}
