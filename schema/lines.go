package schema

import (
	"encoding/json"
	"strings"
	"sync"
)

// A lineTable is a JSON object with one member a line. Only the lines that are
// looked up get decoded, since a file uses a few of hundreds.
type lineTable[T any] struct {
	names   []string
	lines   map[string]string
	decoded sync.Map // name → *T
}

func newLineTable[T any](data string) *lineTable[T] {
	count := strings.Count(data, "\n")
	table := &lineTable[T]{names: make([]string, 0, count), lines: make(map[string]string, count)}
	for line := range strings.Lines(data) {
		if name, value, ok := strings.Cut(line, `": `); ok {
			name = strings.TrimLeft(name, ` "`)
			table.names = append(table.names, name)
			table.lines[name] = strings.TrimRight(value, ",\r\n")
		}
	}
	return table
}

// lookup returns the member called name, decoded into blank(), or nil.
func (t *lineTable[T]) lookup(name string, blank func() *T) *T {
	line, ok := t.lines[name]
	if !ok {
		return nil
	}
	entry, ok := t.decoded.Load(name)
	if !ok {
		entry = blank()
		if err := json.Unmarshal([]byte(line), entry); err != nil {
			panic("schema: " + name + ": " + err.Error())
		}
		entry, _ = t.decoded.LoadOrStore(name, entry)
	}
	return entry.(*T)
}
