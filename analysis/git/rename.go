package git

import (
	"path/filepath"
	"slices"
	"strings"
	"unicode"
)

// Renames pairs the new files of a range with those that are gone. Git's own
// pairing misses untracked files, and reformatted ones, as it compares lines.
type Renames struct {
	*Range
	origins map[string]string
	gone    []string
	words   map[string]map[string]int
}

// minLikeness is the share of their words that a file and its origin have in common, as with git's default.
const minLikeness = 0.5

// Renames prepares to pair files.
func (r *Range) Renames() *Renames {
	return &Renames{Range: r, origins: map[string]string{}, words: map[string]map[string]int{}}
}

// Origin returns the path that a file of After had in Before, or its own. No two files get the same.
func (r *Renames) Origin(path string) string {
	if r.Before.Lists(path) {
		return path
	}
	if origin, known := r.origins[path]; known {
		return origin
	}
	if len(r.origins) == 0 {
		r.gone = slices.DeleteFunc(slices.Clone(r.Before.Paths), func(path string) bool {
			_, err := r.After.find(path)
			return err == nil
		})
	}
	r.origins[path] = path
	if i := r.closestTo(path); i >= 0 {
		r.origins[path] = r.gone[i]
		r.gone = slices.Delete(r.gone, i, i+1)
	}
	return r.origins[path]
}

// closestTo returns the index in gone of the file most like a new one, or -1.
func (r *Renames) closestTo(path string) int {
	if len(r.gone) == 0 {
		return -1
	}
	id := r.After.ID(path)
	if i := slices.IndexFunc(r.gone, func(old string) bool { return r.Before.ID(old) == id }); i >= 0 {
		return i
	}
	closest, most, words := -1, minLikeness, wordsOf(r.After, path)
	for i, old := range r.gone {
		if filepath.Ext(old) != filepath.Ext(path) {
			continue
		}
		if r.words[old] == nil {
			r.words[old] = wordsOf(r.Before, old)
		}
		if share := likeness(r.words[old], words); share > most {
			closest, most = i, share
		}
	}
	return closest
}

func wordsOf(tree *Tree, path string) map[string]int {
	data, _ := tree.ReadFile(path) // what cannot be read is like nothing
	words := map[string]int{}
	for word := range strings.FieldsFuncSeq(string(data), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		words[word]++
	}
	return words
}

// likeness is the share of the longer text's words that the other has too.
func likeness(a, b map[string]int) float64 {
	common, inA, inB := 0, 0, 0
	for word, count := range a {
		common, inA = common+min(count, b[word]), inA+count
	}
	for _, count := range b {
		inB += count
	}
	return float64(common) / float64(max(inA, inB, 1))
}
