package diff

import (
	"slices"
	"strings"

	"settings-ls/analysis/vfs"
)

// A reading is a text, with its path, as seen from one folder.
type reading struct {
	*vocabulary
	path, start string
}

// A naming is what a reading's words name: files, and the folders that they are or lead into.
type naming struct {
	files   []*file
	folders []string
}

// named returns the files that t's words name, and adds to its folders those that they name or lead into.
func (e *explorer) named(t *text) (files []*file) {
	known := map[string]bool{}
	t.folders = slices.DeleteFunc(slices.Clone(t.folders), func(folder string) bool {
		defer func() { known[folder] = true }()
		return known[folder]
	})
	given := len(t.folders)
	for i := 0; i < len(t.folders); i++ {
		named := e.namedFrom(t, t.folders[i])
		files = append(files, named.files...)
		for _, folder := range named.folders {
			if !known[folder] {
				known[folder], t.folders = true, append(t.folders, folder)
			}
		}
	}
	return append(files, e.filesAt(e.builtFrom(t, given))...)
}

// namedFrom works once for each text and folder, as many hooks and projects share their scripts.
func (e *explorer) namedFrom(t *text, start string) naming {
	key := reading{t.vocabulary, t.path, start}
	named, known := e.namings[key]
	if known {
		return named
	}
	for _, s := range t.possibleIn(e.listing(start)) {
		for _, path := range e.candidates(t, start, s) {
			f := e.fileAt(path)
			if f.isFolder {
				named.files = append(named.files, e.filesAt(e.runFrom(t, f.path, s.word))...)
			}
			if named.files = append(named.files, f); vfs.Within(f.folder, e.root) && !slices.Contains(named.folders, f.folder) {
				named.folders = append(named.folders, f.folder)
			}
		}
	}
	e.namings[key] = named
	return named
}

// candidates returns the files and folders that a spelling can mean in a folder.
func (e *explorer) candidates(t *text, folder string, s *spelling) []string {
	// A pattern more often picks the files to format than those to run.
	switch {
	case !strings.Contains(s.name, "*"):
		return e.expand(folder, s.parts)
	case strings.Contains(s.name, "/"):
		return slices.DeleteFunc(e.expand(folder, s.parts), func(path string) bool { return !e.belongsTo(t, path) && !e.mayBeScript(path) })
	case e.belongsTo(t, folder) && t.listsFolders():
		return e.expand(folder, s.parts)
	}
	return nil
}

// expand returns the paths that exist, stopping at what is opaque.
func (e *explorer) expand(folder string, parts []string) (paths []string) {
	if !vfs.Within(folder, e.root) {
		return nil
	}
	if len(parts) == 0 {
		return []string{folder}
	}
	switch part, listing := parts[0], e.listing(folder); {
	case listing.opaque:
		return []string{folder + inside}
	case part == "" && len(parts) == 1, part == "**":
	case part == "..":
		return e.expand(listing.parent, parts[1:])
	case part == "" || part == ".":
		return e.expand(folder, parts[1:])
	default:
		for _, path := range listing.matching(part) {
			paths = append(paths, e.expand(path, parts[1:])...)
		}
	}
	return paths
}
