package jsonc

import "settings-ls/analysis/source"

// A Fault is one place where the text is not strict JSON.
type Fault struct {
	Cause Cause
	Span  source.Span
	// Fix repairs the fault. It is empty where only the author can.
	Fix []source.Edit
	// Guess is set where the reading rests on what the author seems to have meant.
	Guess bool
	// Doubt is the text whose second reading keeps this fault from having a fix, if there is any.
	Doubt source.Span
}

// InDoubt reports whether the fault has two readings, or depends on one that has.
func (f Fault) InDoubt() bool { return f.Doubt.File != nil }

// A Cause is a kind of syntax fault.
type Cause uint8

// The causes, as String names them.
const (
	Comment Cause = iota
	TrailingComma
	ExtraComma
	MissingComma
	MissingColon
	MissingValue
	MissingKey
	SingleQuotes
	SmartQuotes
	UnquotedKey
	UnquotedValue
	ForeignLiteral
	WindowsPath
	BadEscape
	ControlCharacter
	LineBreakInString
	UnescapedQuote
	UnclosedString
	UnclosedBracket
	ExtraBracket
	MissingBraces
	InvisibleCharacter
	MergeMarkers
	CodeFence
	StrayText
	TrailingText
	TooDeep
	TooMany
	InvalidYAML
	UnfencedYAML
	TooMuchYAML
)

var causes = [...]struct{ name, remedy string }{
	Comment:            {"comment, which strict JSON forbids", "remove the comment"},
	TrailingComma:      {"trailing comma", "remove the comma"},
	ExtraComma:         {"extra comma", "remove the comma"},
	MissingComma:       {"missing comma", "add the comma"},
	MissingColon:       {"missing colon", "put a colon after the key"},
	MissingValue:       {"key without a value", "give it a value or remove it"},
	MissingKey:         {"value without a key", "put a key before it"},
	SingleQuotes:       {"single quotes", "use straight double quotes"},
	SmartQuotes:        {"smart quotes", "use straight double quotes"},
	UnquotedKey:        {"key without quotes", "put the key in double quotes"},
	UnquotedValue:      {"value without quotes", "put the value in double quotes"},
	ForeignLiteral:     {"literal that JSON spells differently", "write true, false or null"},
	WindowsPath:        {"backslash in a Windows path", "double each backslash"},
	BadEscape:          {"backslash that starts no JSON escape", "double the backslash"},
	ControlCharacter:   {"tab or control character in a string", "escape the character"},
	LineBreakInString:  {"line break in a string", `write the line break as \n`},
	UnescapedQuote:     {"unescaped quote in a string", "escape the inner quotes"},
	UnclosedString:     {"string without a closing quote", "close the string"},
	UnclosedBracket:    {"bracket that is never closed", "close the bracket"},
	ExtraBracket:       {"extra closing bracket", "remove the bracket"},
	MissingBraces:      {"no braces around the settings", "wrap the settings in braces"},
	InvisibleCharacter: {"invisible character (such as a no-break space)", "replace the character with plain space"},
	MergeMarkers:       {"merge conflict markers", "resolve the conflict"},
	CodeFence:          {"Markdown code fence", "remove the fence"},
	StrayText:          {"stray character", "remove the character"},
	TrailingText:       {"text after the end of the settings", "move it inside the outer braces or remove it"},
	TooDeep:            {"nesting deeper than 256 levels", "flatten it"},
	TooMany:            {"more than 200,000 keys and values", "make it smaller"},
	InvalidYAML:        {"front matter that is not YAML", "put the value in quotes, or indent it under `|`"},
	UnfencedYAML:       {"front matter that does not start the file or is never closed", "put `---` on the first line and after the last field"},
	TooMuchYAML:        {"front matter over 256 KiB or, with its aliases expanded, 1 MiB, 256 levels or 10,000 values", "make it smaller"},
}

func (c Cause) String() string { return causes[c].name }

// IsLimit reports whether the cause is a limit of this parser, and the text may be sound.
func (c Cause) IsLimit() bool { return c == TooDeep || c == TooMany || c == TooMuchYAML }

func (c Cause) isAboutQuotes() bool { return SingleQuotes <= c && c <= UnclosedString }

// Remedy says in a few words what to do about the cause.
func (c Cause) Remedy() string { return causes[c].remedy }
