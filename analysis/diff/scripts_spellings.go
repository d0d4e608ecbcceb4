package diff

import (
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"settings-ls/schema"
)

// A textMemory keeps what follows from a text alone, and so holds in both states of the checkout.
type textMemory struct {
	root         string
	vocabularies map[string]*vocabulary
	spellings    map[word][]*spelling
	taskFiles    map[[2]string]*taskFile
}

func newTextMemory(root string) *textMemory {
	return &textMemory{root, map[string]*vocabulary{}, map[word][]*spelling{}, map[[2]string]*taskFile{}}
}

// A spelling is a path that a word can stand for.
type spelling struct {
	word  word
	name  string
	parts []string
	// first is the entry that a folder must have for it, in lower case; "" if that is open.
	first string
}

// A vocabulary is the spellings of a text's words.
type vocabulary struct {
	spellings []*spelling
	// byFirst holds their places.
	byFirst      map[string][]int
	listsFolders func() bool
	calls        func() taskCalls
	runsParts    bool
	builders     []builder
}

func (m *textMemory) vocabularyOf(content string) *vocabulary {
	if m.vocabularies[content] == nil {
		v := &vocabulary{byFirst: map[string][]int{}, listsFolders: sync.OnceValue(func() bool { return listsFolder.In(content) })}
		v.calls = sync.OnceValue(func() taskCalls { return callsIn(content) })
		v.runsParts, v.builders = strings.Contains(content, "run-parts"), buildersIn(content)
		for _, w := range wordsOf(content) {
			for _, s := range m.spellingsOf(w) {
				v.byFirst[s.first], v.spellings = append(v.byFirst[s.first], len(v.spellings)), append(v.spellings, s)
			}
		}
		m.vocabularies[content] = v
	}
	return m.vocabularies[content]
}

// possibleIn returns, in the order of the text, the spellings that a folder's names do not rule out. A submodule lists none.
func (v *vocabulary) possibleIn(listing map[string][]string) []*spelling {
	if len(listing) == 0 {
		return v.spellings
	}
	places := slices.Clone(v.byFirst[""])
	for name := range listing {
		places = append(places, v.byFirst[name]...)
	}
	slices.Sort(places)
	possible := make([]*spelling, len(places))
	for i, place := range places {
		possible[i] = v.spellings[place]
	}
	return possible
}

var extensions = []string{".py", ".js", ".mjs", ".cjs", ".ts", ".mts", ".cts", ".tsx", ".json", ".rb", ".pm", ".lua"}

func (m *textMemory) spellingsOf(w word) []*spelling {
	if known, ok := m.spellings[w]; ok {
		return known
	}
	name := strings.TrimPrefix(w.text, filepath.ToSlash(m.root)+"/")
	names := append([]string{name, strings.TrimLeft(name, "*")}, schema.ProgramNamed(filepath.Base(name)).TaskFiles...)
	if w.module {
		dotted := strings.TrimLeft(name, ".")
		up := strings.Repeat("../", max(len(name)-len(dotted)-1, 0))
		stems := []string{name, strings.TrimSuffix(name, filepath.Ext(name))} // TypeScript imports x.ts as x.js
		if !strings.Contains(name, "/") {
			stems = []string{up + strings.ReplaceAll(dotted, ".", "/"), "src/" + strings.ReplaceAll(dotted, ".", "/")}
			names = append(names, stems...)
		}
		for _, stem := range stems {
			for _, extension := range extensions {
				names = append(names, stem+extension)
			}
		}
	}
	for _, name := range slices.Compact(names) {
		s := &spelling{word: w, name: name, parts: strings.Split(strings.Trim(name, "/"), "/")}
		if strings.Trim(s.parts[0], ".") != "" && !strings.Contains(s.parts[0], "*") {
			s.first = strings.ToLower(s.parts[0])
		}
		m.spellings[w] = append(m.spellings[w], s)
	}
	return m.spellings[w]
}
