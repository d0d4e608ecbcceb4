package diff

import (
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"settings-ls/analysis/parallel"
	"settings-ls/schema"
)

// A textMemory keeps what follows from a text alone, and so holds in both states of the checkout.
type textMemory struct {
	root string
	// names holds, in lower case, those of all files and folders in either state.
	names func() map[string]bool
	// texts holds the text of files by their ID.
	texts        map[string]string
	vocabularies map[string]*vocabulary
	spellings    map[word][]*spelling
	taskFiles    map[[2]string]*taskFile
}

func newTextMemory(root string, paths []string) *textMemory {
	names := sync.OnceValue(func() map[string]bool {
		names := map[string]bool{}
		for _, path := range paths {
			for name := range strings.SplitSeq(path[len(root):], string(filepath.Separator)) {
				names[strings.ToLower(name)] = true
			}
		}
		return names
	})
	return &textMemory{root, names, map[string]string{}, map[string]*vocabulary{}, map[word][]*spelling{}, map[[2]string]*taskFile{}}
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

// bytesPerThread is about as much text as is worth waking a thread for.
const bytesPerThread = 32 << 10

// learn gives each text its vocabulary.
func (m *textMemory) learn(texts ...*text) {
	var fresh []*text
	size := 0
	for _, t := range texts {
		if t.vocabulary = m.vocabularies[t.content]; t.vocabulary == nil {
			t.vocabulary = newVocabulary(t.content)
			m.vocabularies[t.content], fresh, size = t.vocabulary, append(fresh, t), size+len(t.content)
		}
	}
	for i, words := range parallel.Map(fresh, size/bytesPerThread, func(t *text) []word { return wordsOf(t.content) }) {
		v := fresh[i].vocabulary
		for _, w := range words {
			for _, s := range m.spellingsOf(w) {
				v.byFirst[s.first], v.spellings = append(v.byFirst[s.first], len(v.spellings)), append(v.spellings, s)
			}
		}
	}
}

func newVocabulary(content string) *vocabulary {
	return &vocabulary{
		byFirst: map[string][]int{}, runsParts: strings.Contains(content, "run-parts"), builders: buildersIn(content),
		listsFolders: sync.OnceValue(func() bool { return listsFolders(content) }),
		calls:        sync.OnceValue(func() taskCalls { return callsIn(content) }),
	}
}

// possibleIn returns, in the order of the text, the spellings that a folder's names do not rule out.
func (v *vocabulary) possibleIn(folder *listing) []*spelling {
	places := slices.Clone(v.byFirst[""])
	for _, name := range folder.names {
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
	var spellings []*spelling
	for _, name := range slices.Compact(names) {
		relative := strings.Trim(name, "/")
		for strings.HasPrefix(relative, "./") {
			relative = relative[len("./"):]
		}
		first, _, _ := strings.Cut(relative, "/")
		if first = strings.ToLower(first); strings.Trim(first, ".") == "" || strings.Contains(first, "*") {
			first = ""
		}
		if first == "" || m.names()[first] {
			spellings = append(spellings, &spelling{w, name, strings.Split(relative, "/"), first})
		}
	}
	if spellings != nil || w.module { // most other words name nothing, which is quickly seen
		m.spellings[w] = spellings
	}
	return spellings
}
