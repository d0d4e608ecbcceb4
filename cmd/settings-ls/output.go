package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"path/filepath"

	"settings-ls/analysis/display"
	"settings-ls/analysis/source"
	"settings-ls/analysis/vfs"
)

// printf writes to standard output. An error shows when the output is flushed.
func (a *app) printf(format string, args ...any) { _, _ = fmt.Fprintf(a.out, format, args...) }

// printJSON writes value to standard output as indented JSON.
func (a *app) printJSON(value any) error {
	encoder := json.NewEncoder(printableJSON{a.out})
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}

// printableJSON escapes what encoding/json leaves for a terminal to obey, such as C1 controls
// and direction overrides. Each write must hold whole characters, as an Encoder's do.
type printableJSON struct{ out *bufio.Writer }

func (p printableJSON) Write(data []byte) (int, error) {
	for _, r := range string(data) {
		if r > '~' && display.Unprintable(r) {
			_, _ = fmt.Fprintf(p.out, `\u%04x`, r)
		} else {
			_, _ = p.out.WriteRune(r)
		}
	}
	return len(data), nil // an error shows when the output is flushed
}

// The terminal styles, as SGR parameters.
const (
	bold   = "1"
	faint  = "2"
	red    = "1;31"
	green  = "1;32"
	yellow = "1;33"
	blue   = "1;34"
	cyan   = "1;36"
)

// paint styles text if the output is a terminal.
func (a *app) paint(style, text string) string {
	if !a.colour {
		return text
	}
	return "\x1b[" + style + "m" + text + "\x1b[0m"
}

// relative returns path from the start folder if it lies under it, and otherwise whole.
func (a *app) relative(path string) string {
	if relative, err := filepath.Rel(a.dir, path); err == nil && vfs.Within(path, a.dir) {
		return relative
	}
	return path
}

// place writes a span's start as file:line:column.
func (a *app) place(span source.Span) string {
	at := span.File.Position(span.Start)
	return fmt.Sprintf("%s:%d:%d", display.Printable(a.relative(span.File.Path)), at.Line, at.Column)
}
