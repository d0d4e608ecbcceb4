package report

import (
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"settings-ls/analysis/display"
)

// alignWidth is the widest cell that the next column waits for. Wider ones push only their own row.
const alignWidth = 56

// writeColumns aligns rows. Unlike text/tabwriter, it does not let one long command widen every row.
func writeColumns(out *strings.Builder, rows [][]string) {
	var widths [2]int
	for _, row := range rows {
		for i := range row {
			row[i] = display.Printable(row[i])
			if columns := columnsOf(row[i]); i < len(row)-1 && columns <= alignWidth {
				widths[i] = max(widths[i], columns)
			}
		}
	}
	for _, row := range rows {
		for i, cell := range row[:len(row)-1] {
			out.WriteString("  " + cell + strings.Repeat(" ", max(widths[i]-columnsOf(cell), 0)))
		}
		out.WriteString("  " + row[len(row)-1] + "\n")
	}
}

// columnsOf returns the number of terminal columns that text takes.
func columnsOf(text string) int {
	columns := 0
	for _, r := range text {
		switch kind := width.LookupRune(r).Kind(); {
		case kind == width.EastAsianWide || kind == width.EastAsianFullwidth:
			columns += 2
		case !unicode.In(r, unicode.Mn, unicode.Cf):
			columns++
		}
	}
	return columns
}
