package source

import (
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

// An Encoding is the form in which a file stores its text. It decides whether
// Claude Code reads the file, and a fix must write the same form back.
type Encoding uint8

// The encodings that editors and shells save settings in.
const (
	UTF8 Encoding = iota
	UTF8WithBOM
	UTF32LE // before UTF16LE, whose mark starts this one's
	UTF32BE
	UTF16LE
	UTF16BE
	UTF16LEWithoutBOM
	UTF16BEWithoutBOM
)

var encodings = [...]struct {
	name  string
	mark  string
	codec encoding.Encoding
}{
	UTF8:              {"UTF-8", "", encoding.Nop},
	UTF8WithBOM:       {"UTF-8 with a byte order mark", "\xef\xbb\xbf", encoding.Nop},
	UTF32LE:           {"UTF-32 LE", "\xff\xfe\x00\x00", utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM)},
	UTF32BE:           {"UTF-32 BE", "\x00\x00\xfe\xff", utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM)},
	UTF16LE:           {"UTF-16 LE", "\xff\xfe", unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)},
	UTF16BE:           {"UTF-16 BE", "\xfe\xff", unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)},
	UTF16LEWithoutBOM: {"UTF-16 LE without a byte order mark", "", unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)},
	UTF16BEWithoutBOM: {"UTF-16 BE without a byte order mark", "", unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)},
}

// Decode returns the text of a file. Invalid UTF-8 stays as it is, so that a fix keeps it.
func Decode(data string) (string, Encoding) {
	e := encodingOf(data)
	data = data[len(encodings[e].mark):]
	if codec := encodings[e].codec; codec != encoding.Nop {
		data, _ = codec.NewDecoder().String(data) // these substitute for bad input and never fail
	}
	return data, e
}

func encodingOf(data string) Encoding {
	for e, known := range encodings {
		if known.mark != "" && strings.HasPrefix(data, known.mark) {
			return Encoding(e)
		}
	}
	switch {
	case strings.HasPrefix(data, "{\x00"):
		return UTF16LEWithoutBOM
	case strings.HasPrefix(data, "\x00{"):
		return UTF16BEWithoutBOM
	}
	return UTF8
}

// Encode is the inverse of Decode.
func (e Encoding) Encode(text string) string {
	data, _ := encodings[e].codec.NewEncoder().String(text) // Unicode encoders take any text
	return encodings[e].mark + data
}

// Readable reports whether Claude Code reads files in this encoding.
func (e Encoding) Readable() bool { return e == UTF8 || e == UTF8WithBOM || e == UTF16LE }

func (e Encoding) String() string { return encodings[e].name }
