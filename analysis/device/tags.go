package device

import (
	"encoding/xml"
	"errors"
	"fmt"
	"strings"

	"settings-ls/analysis/jsonc"
)

// A tag is an XML element with the place where its content starts, which the plist library does not keep.
type tag struct {
	text     []byte
	children []*tag
	start    place
}

// readTags returns the element of the list's top value.
func readTags(text string) (*tag, error) {
	if !strings.HasPrefix(strings.TrimSpace(text), "<") { // the library would try the old notation, to any depth
		return nil, errNoList
	}
	decoder, open := xml.NewDecoder(strings.NewReader(text)), []*tag{{}}
	for count := 0; count <= jsonc.MaxNodes && len(open) <= jsonc.MaxDepth; {
		token, err := decoder.Token()
		if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
			return nil, Error(fmt.Sprintf("XML that is not well formed, on line %d", syntax.Line))
		} else if err != nil {
			return nil, errNoList
		}
		switch current := open[len(open)-1]; token := token.(type) {
		case xml.StartElement:
			line, column := decoder.InputPos()
			child := &tag{start: place{line - 1, column - len(`>"`)}}
			current.children, open, count = append(current.children, child), append(open, child), count+1
		case xml.CharData:
			current.text = append(current.text, token...)
		case xml.EndElement:
			if open = open[:len(open)-1]; len(open) > 1 {
				continue
			}
			if token.Name.Local == "plist" && len(current.children) > 0 {
				return current.children[0], nil
			}
			return current, nil
		}
	}
	return nil, errPastLimit
}
