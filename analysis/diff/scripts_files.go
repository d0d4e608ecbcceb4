package diff

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"settings-ls/analysis/lazy"
	"settings-ls/analysis/vfs"
)

// A file is a path that a word has named in one state of the checkout.
type file struct {
	path string
	fileState
	// folder is the real path of the folder that it is, or else is in.
	folder                            string
	isFolder, mayBeScript, passedOver bool
	// tasks is nil unless it is a file of tasks.
	tasks *taskFile

	// These marks stand in for sets, as a large code base has millions of leads.
	namedBy   *text
	reachedBy int
	queued    bool
}

// A fileState is all that decides what running a path does.
type fileState struct {
	target, id       string
	executable, crlf bool
	opacity          opacity
}

// exists is false for a plain folder too.
func (s fileState) exists() bool { return s.id != "" || s.opacity != opacity{} }

var (
	shellScript = lazy.Compile(`\.(?:sh|bash|zsh|ps1|cmd|bat)$`)
	// prose is never run.
	prose = lazy.Compile(`^(?:README|CHANGELOG|CONTRIBUTING|LICENSE|CLAUDE|AGENTS)(?:\.(?:md|rst|txt))?$`)
)

// inside ends a path that stands for something under an opaque folder.
const inside = string(filepath.Separator) + "\x00"

func (e *explorer) fileAt(path string) *file {
	if e.files[path] == nil {
		f := &file{path: strings.TrimSuffix(path, inside), mayBeScript: e.mayBeScript(path)}
		f.fileState, f.isFolder = e.stateOf(f.path), vfs.IsDir(e.fs, f.path)
		if f.folder = f.target; !f.isFolder {
			f.folder = vfs.RealPath(e.fs, filepath.Dir(f.path))
		}
		f.passedOver = !f.exists() || e.compared[f.path] || prose.In(filepath.Base(f.target))
		if e.files[path] = f; holdsTasks(path) {
			f.tasks = e.taskFileOf(path, e.textOf(path))
		}
	}
	return e.files[path]
}

func (e *explorer) filesAt(paths []string) []*file {
	files := make([]*file, len(paths))
	for i, path := range paths {
		files[i] = e.fileAt(path)
	}
	return files
}

func (e *explorer) stateOf(path string) fileState {
	state := fileState{target: vfs.RealPath(e.fs, path), opacity: e.opacityOf(path)}
	if info, err := e.fs.Lstat(state.target); err == nil && !state.exists() {
		state.id, state.executable = e.checkout.ID(state.target), info.Mode()&0o100 != 0
		state.crlf = e.mayBeScript(path) && e.asksForCRLF(state.target)
	}
	return state
}

// mayBeScript is also true where the checkout cannot tell: under an opaque folder, and behind a link to nothing in it.
func (e *explorer) mayBeScript(path string) bool {
	if strings.HasSuffix(path, inside) || e.opacityOf(path).link != "" {
		return true
	}
	info, err := vfs.Stat(e.fs, path)
	return err == nil && !info.IsDir() && (info.Mode()&0o100 != 0 || shellScript.In(path))
}

// A listing holds a folder's paths under the lower case of their names, as macOS and Windows ignore case.
type listing struct {
	byName map[string][]string
	// names are in the order of the folder, and joined is all of them in one string.
	names  []string
	joined string
	// parent is where .. leads.
	parent string
	opaque bool
}

func (e *explorer) listing(folder string) *listing {
	if e.listings[folder] == nil {
		l := &listing{byName: map[string][]string{}, parent: filepath.Dir(vfs.RealPath(e.fs, folder)), opaque: e.opacityOf(folder) != opacity{}}
		if e.listings[folder] = l; l.opaque {
			return l
		}
		entries, _ := e.fs.ReadDir(folder) // a file has none
		for _, entry := range entries {
			name := strings.ToLower(entry.Name())
			if l.byName[name] == nil {
				l.names = append(l.names, name)
			}
			l.byName[name] = append(l.byName[name], filepath.Join(folder, entry.Name()))
		}
		l.joined = strings.Join(l.names, "/")
	}
	return e.listings[folder]
}

// matching returns the paths for a name or a pattern. Callers must not change them.
func (l *listing) matching(part string) (paths []string) {
	if part = strings.ToLower(part); !strings.Contains(part, "*") {
		return l.byName[part]
	}
	if l.rulesOut(part) {
		return nil
	}
	for _, name := range l.names {
		if matches, _ := filepath.Match(part, name); matches {
			paths = append(paths, l.byName[name]...)
		}
	}
	return paths
}

// rulesOut reports whether a plain piece of a pattern is in no name. Most patterns are bits of code, and end here.
func (l *listing) rulesOut(pattern string) bool {
	if strings.ContainsAny(pattern, "?[") {
		return false
	}
	for piece := range strings.SplitSeq(pattern, "*") {
		if !strings.Contains(l.joined, piece) {
			return true
		}
	}
	return false
}

// textOf returns the text of a file, if it has any, with the line ends that git stores. Each content is read once.
func (e *explorer) textOf(path string) string {
	id := e.fileAt(path).id
	if text, known := e.texts[id]; known || id == "" {
		return text
	}
	content, err := e.checkout.ReadFile(path) // what cannot be read still has its ID
	if errors.Is(err, vfs.ErrCredentialStore) {
		return "" // refused for its name, so a script with the same content must still be read
	}
	if strings.Contains(content, "\x00") {
		content = ""
	}
	e.texts[id] = strings.ReplaceAll(content, "\r\n", "\n")
	return e.texts[id]
}

// asksForCRLF reports whether .gitattributes gives a file line ends that break it in the next checkout.
func (e *explorer) asksForCRLF(path string) bool {
	for folder := filepath.Dir(path); vfs.Within(folder, e.root) && folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		attributes, _ := e.fs.ReadFile(filepath.Join(folder, ".gitattributes")) // most folders have none
		for _, line := range slices.Backward(strings.Split(attributes, "\n")) {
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
