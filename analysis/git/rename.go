package git

import (
	"path/filepath"
	"slices"
	"strings"
	"sync"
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

// closestTo returns the index in gone of the file most like a new one, or -1. Of equals, it takes the one whose path ends most alike.
func (r *Renames) closestTo(path string) int {
	closest, most := -1, minLikeness
	consider := func(i int, share float64) {
		if share > most || share == most && closest >= 0 && commonEnd(r.gone[i], path) > commonEnd(r.gone[closest], path) {
			closest, most = i, share
		}
	}
	id := sync.OnceValue(func() string { return r.After.ID(path) })
	for i, old := range r.gone {
		if r.Before.ID(old) == id() {
			consider(i, 1)
		}
	}
	if closest >= 0 {
		return closest
	}
	words := wordsOf(r.After, path)
	for i, old := range r.gone {
		if filepath.Ext(old) == filepath.Ext(path) {
			if r.words[old] == nil {
				r.words[old] = wordsOf(r.Before, old)
			}
			consider(i, likeness(r.words[old], words))
		}
	}
	return closest
}

func commonEnd(a, b string) (length int) {
	for length < min(len(a), len(b)) && a[len(a)-1-length] == b[len(b)-1-length] {
		length++
	}
	return length
}

func wordsOf(tree *Tree, path string) map[string]int {
	data, _ := tree.ReadFile(path) // what cannot be read is like nothing
	words := map[string]int{}
	for word := range strings.FieldsFuncSeq(data, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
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
