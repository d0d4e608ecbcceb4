package report

// Colour says whether text is styled for a terminal.
type Colour bool

// A style is a list of SGR parameters.
type style string

const (
	bold   style = "1"
	faint  style = "2"
	red    style = "1;31"
	green  style = "1;32"
	yellow style = "1;33"
	blue   style = "1;34"
	cyan   style = "1;36"
)

func (c Colour) paint(s style, text string) string {
	if !c {
		return text
	}
	return "\x1b[" + string(s) + "m" + text + "\x1b[0m"
}
