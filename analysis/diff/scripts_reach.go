package diff

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"settings-ls/analysis/lazy"
	"settings-ls/analysis/settings"
	"settings-ls/analysis/vfs"
)

// An explorer finds the files of a checkout that a command may depend on. It knows no wrapper and
// no language: any word that can name a file does, in the command and in each file so reached.
type explorer struct {
	fs       vfs.FS
	id       func(path string) string
	compared map[string]bool
	// What follows is kept from one command to the next.
	listings map[string]map[string][]string
	states   map[string]fileState
	namings  map[reading]naming
	*textMemory
}

func newExplorer(checkout Checkout, compared []string, texts *textMemory) *explorer {
	e := &explorer{
		fs: vfs.NewCache(checkout), id: checkout.ID, compared: map[string]bool{}, textMemory: texts,
		listings: map[string]map[string][]string{}, states: map[string]fileState{}, namings: map[reading]naming{},
	}
	for _, path := range compared {
		e.compared[path] = true
	}
	return e
}

// A reading is a text, with its path, as seen from one folder.
type reading struct {
	*vocabulary
	path, start string
}

// A naming is what a reading's words name: files, and the folders that they are or lead into.
type naming struct{ paths, folders []string }

// A fileState is all that decides what running a path does.
type fileState struct {
	target, id       string
	executable, crlf bool
}

// A reach is the files that a command may depend on, in the order in which they were found.
type reach struct {
	files map[string]fileState
	order []string
}

// A text is a command or file whose words have yet to be followed.
type text struct {
	content string
	// path is empty for the command.
	path string
	// folders are those that its words may start from.
	folders []string
	// vocabulary is set by named.
	*vocabulary
}

var (
	extensions  = []string{".py", ".js", ".mjs", ".cjs", ".ts", ".mts", ".cts", ".tsx", ".json", ".rb", ".pm", ".lua"}
	shellScript = lazy.Compile(`\.(?:sh|bash|zsh|ps1|cmd|bat)$`)
	// data lists names more often than it runs them, and prose is never run.
	data  = lazy.Compile(`(?i)(?:\.(?:jsonc?|ya?ml|toml|txt|md|csv|lock|sum|html)|ignore)$`)
	prose = lazy.Compile(`^(?:README|CHANGELOG|CONTRIBUTING|LICENSE|CLAUDE|AGENTS)(?:\.(?:md|rst|txt))?$`)
)

// isAmbient reports whether a variable chooses what runs without being mentioned.
func isAmbient(name string) bool {
	return strings.HasSuffix(name, "PATH") || name == "BASH_ENV" || name == "NODE_OPTIONS"
}

func (e *explorer) explore(c command, s *settings.Snapshot) *reach {
	found := &reach{files: map[string]fileState{}}
	start := []string{vfs.RealPath(e.fs, s.Dir), e.root}
	for _, folder := range c.folders {
		if folder != "" {
			start = append(start, vfs.RealPath(e.fs, folder))
		}
	}
	for queue := []text{{content: c.text, folders: start}}; len(queue) > 0; queue = queue[1:] {
		t := queue[0]
		for _, v := range s.Variables() {
			if t.path == "" && isAmbient(v.Name) || strings.Contains(queue[0].content, v.Name) {
				t.content += "\n" + v.Text
			}
		}
		paths := e.named(&t)
		if t.path == "" {
			start = t.folders // a script may be started in any of these
		}
		for _, path := range paths {
			state := e.stateOf(path)
			_, seen := found.files[path]
			if state.id == "" || seen && !holdsTasks(path) || data.In(t.path) && !holdsTasks(t.path) && !e.isScript(path) {
				continue
			}
			content := e.textOf(state.target)
			if holdsTasks(path) {
				// Another task, or a new version number, changes nothing for this command.
				if _, known := e.calls[t.content]; !known {
					e.calls[t.content] = callsIn(t.content)
				}
				content = neededTasks(tasksOf(path, content), e.calls[t.content]+found.files[path].id)
				if state.id = content + "\n"; len(state.id) <= len(found.files[path].id) {
					continue
				}
			}
			found.files[path], found.order = state, append(found.order, path)
			own := []string{filepath.Dir(state.target), vfs.RealPath(e.fs, filepath.Dir(path))}
			queue = append(queue, text{content: content, path: state.target, folders: slices.Concat(own, start)})
		}
	}
	return found
}

// named returns the files that t's words name, and adds to its folders those that they name or lead into.
func (e *explorer) named(t *text) (paths []string) {
	known := map[string]bool{}
	t.folders = slices.DeleteFunc(slices.Clone(t.folders), func(folder string) bool {
		defer func() { known[folder] = true }()
		return known[folder]
	})
	given := len(t.folders)
	t.vocabulary = e.vocabularyOf(t.content)
	for i := 0; i < len(t.folders); i++ {
		named := e.namedFrom(t, t.folders[i])
		paths = append(paths, named.paths...)
		for _, folder := range named.folders {
			if !known[folder] {
				known[folder], t.folders = true, append(t.folders, folder)
			}
		}
	}
	return append(paths, e.builtFrom(t, given)...)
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
			folder := filepath.Dir(path)
			if vfs.IsDir(e.fs, path) {
				folder, named.paths = path, append(named.paths, e.runFrom(t, path, s.word)...)
			}
			named.paths = append(named.paths, path)
			if folder = vfs.RealPath(e.fs, folder); vfs.Within(folder, e.root) && !slices.Contains(named.folders, folder) {
				named.folders = append(named.folders, folder)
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
		return slices.DeleteFunc(e.expand(folder, s.parts), func(path string) bool { return !e.belongsTo(t, path) && !e.isScript(path) })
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
	case len(listing) == 0 && e.isOpaque(folder):
		return []string{folder}
	case part == "" && len(parts) == 1, part == "**":
	case part == "..":
		return e.expand(filepath.Dir(vfs.RealPath(e.fs, folder)), parts[1:])
	case part == "" || part == ".":
		return e.expand(folder, parts[1:])
	case strings.Contains(part, "*"):
		entries, _ := e.fs.ReadDir(folder)
		for _, entry := range entries {
			if matches, _ := filepath.Match(strings.ToLower(part), strings.ToLower(entry.Name())); matches {
				paths = append(paths, e.expand(filepath.Join(folder, entry.Name()), parts[1:])...)
			}
		}
	default:
		for _, name := range listing[strings.ToLower(part)] {
			paths = append(paths, e.expand(filepath.Join(folder, name), parts[1:])...)
		}
	}
	return paths
}

// listing has a folder's names under their lower case, as macOS and Windows ignore case.
func (e *explorer) listing(folder string) map[string][]string {
	if e.listings[folder] == nil {
		e.listings[folder] = map[string][]string{}
		if e.isOpaque(folder) {
			return nil
		}
		entries, _ := e.fs.ReadDir(folder) // a file has none
		for _, entry := range entries {
			folded := strings.ToLower(entry.Name())
			e.listings[folder][folded] = append(e.listings[folder][folded], entry.Name())
		}
	}
	return e.listings[folder]
}

// isOpaque reports whether a path is a submodule, or a link that leads to no file or folder of the checkout.
func (e *explorer) isOpaque(path string) bool {
	info, err := vfs.Stat(e.fs, path)
	return err != nil || info.IsDir() && e.stateOf(path).id != ""
}

func (e *explorer) isScript(path string) bool {
	info, err := vfs.Stat(e.fs, path)
	return err == nil && !info.IsDir() && (info.Mode()&0o100 != 0 || shellScript.In(path))
}

func (e *explorer) stateOf(path string) fileState {
	state, known := e.states[path]
	if known {
		return state
	}
	state.target = vfs.RealPath(e.fs, path)
	switch info, err := e.fs.Lstat(state.target); {
	case e.compared[path], prose.In(filepath.Base(state.target)):
	case err != nil || !vfs.Within(state.target, e.root):
		written, _ := e.fs.Readlink(path)
		state.id = "a link to " + written + " " + e.submoduleAround(state.target)
	default:
		state.id, state.executable = e.id(state.target), info.Mode()&0o100 != 0
		state.crlf = e.isScript(path) && e.asksForCRLF(state.target)
	}
	e.states[path] = state
	return state
}

// textOf returns the text of a file, if it has any, with the line ends that git stores.
func (e *explorer) textOf(path string) string {
	if !filepath.IsAbs(path) || !vfs.Within(path, e.root) {
		return ""
	}
	content, _ := e.fs.ReadFile(path) // what cannot be read still has its ID
	if strings.Contains(content, "\x00") {
		return ""
	}
	return strings.ReplaceAll(content, "\r\n", "\n")
}

// asksForCRLF reports whether .gitattributes gives a file line ends that break it in the next checkout.
func (e *explorer) asksForCRLF(path string) bool {
	for folder := filepath.Dir(path); vfs.Within(folder, e.root) && folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		for _, line := range slices.Backward(strings.Split(e.textOf(filepath.Join(folder, ".gitattributes")), "\n")) {
			if fields := strings.Fields(line); strings.Contains(line, "eol=") {
				pattern, name := strings.Trim(fields[0], "/"), filepath.Base(path)
				if strings.Contains(fields[0], "/") {
					name = filepath.ToSlash(path[len(folder)+1:])
				}
				if matches, _ := doublestar.Match(pattern, name); matches {
					return slices.Contains(fields, "eol=crlf")
				}
			}
		}
	}
	return false
}
