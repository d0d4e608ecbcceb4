// Package report puts answers into words and into the output formats.
package report

import (
	"bufio"
	"encoding/json"
	"fmt"

	"settings-ls/analysis/display"
	"settings-ls/analysis/source"
	"settings-ls/analysis/target"
)

// A Printer writes answers. An error in writing shows when Out is flushed.
type Printer struct {
	Out *bufio.Writer
	Colour
	// Dir is the start folder. Files under it are named from there.
	Dir string
}

type object = map[string]any

func (p Printer) printf(format string, args ...any) { _, _ = fmt.Fprintf(p.Out, format, args...) }

// JSON writes value as indented JSON.
func (p Printer) JSON(value any) error {
	encoder := json.NewEncoder(printableJSON{p.Out})
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}

// printableJSON escapes what encoding/json leaves for a terminal to obey, such as C1 controls
// and direction overrides. Each write must hold whole characters, as an Encoder's do.
type printableJSON struct{ out *bufio.Writer }

func (w printableJSON) Write(data []byte) (int, error) {
	for _, r := range string(data) {
		if r > '~' && display.Unprintable(r) {
			_, _ = fmt.Fprintf(w.out, `\u%04x`, r)
		} else {
			_, _ = w.out.WriteRune(r)
		}
	}
	return len(data), nil // an error shows when the output is flushed
}

// Path names a file from the start folder if it lies under it, and otherwise whole.
func (p Printer) Path(path string) string { return display.ShortPath(p.Dir, "", path) }

// fromCheckout names a file as code hosts want it: from the top of the repository, with slashes.
func (p Printer) fromCheckout(checkout, path string) string {
	return target.Disk.ToSlash(display.ShortPath(checkout, "", path))
}

// place writes a span's start as file:line:column.
func (p Printer) place(span source.Span) string {
	at := span.File.Position(span.Start)
	return fmt.Sprintf("%s:%d:%d", display.Printable(p.Path(span.File.Path)), at.Line, at.Column)
}
