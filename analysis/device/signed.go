package device

import "strings"

// signedContent returns the text inside a CMS signature in BER, and any other text as it is. It reads
// the elements in one flat pass, since the libraries that verify signatures take nesting without bound.
func signedContent(text string) string {
	const (
		sequence, octets, identifier, constructed = 0x30, 0x04, 0x06, 0x20
		dataFollows                               = "\x2a\x86\x48\x86\xf7\x0d\x01\x07\x01" // the identifier of PKCS #7 data
	)
	if text == "" || text[0] != sequence {
		return text
	}
	var content strings.Builder
	for rest, inContent := text, false; len(rest) >= 2; {
		kind, length, header := rest[0], uint64(rest[1]), 2
		if length >= 0x80 { // the number of the length's own bytes
			header, length = min(header+int(length&0x7f), len(rest)), 0
			for _, digit := range []byte(rest[2:header]) {
				length = length<<8 | uint64(digit)
			}
		}
		if rest = rest[header:]; kind&constructed != 0 {
			continue
		}
		if length > uint64(len(rest)) || inContent && kind != octets {
			break
		}
		if inContent {
			content.WriteString(rest[:length])
		}
		inContent, rest = inContent || kind == identifier && rest[:length] == dataFollows, rest[length:]
	}
	return content.String()
}
