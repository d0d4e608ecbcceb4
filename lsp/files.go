package lsp

import (
	"cmp"
	"path/filepath"
	"slices"
	"sync"

	"go.lsp.dev/uri"

	"settings-ls/analysis"
	"settings-ls/analysis/frontmatter"
	"settings-ls/analysis/git"
	"settings-ls/analysis/lint"
	"settings-ls/analysis/settings"
	"settings-ls/analysis/source"
	"settings-ls/analysis/vfs"
)

// files is the machine as the editor sees it: open buffers over a cache of the
// disk. A keystroke therefore makes no system call and starts no git.
type files struct {
	machine analysis.Workspace
	folders []string
	buffers []*buffer

	disk      *vfs.Cache
	gitStates map[string]git.State
	parsed    *settings.Cache
	// overlay is nil until it is needed, and again after any change.
	overlay vfs.FS
	// neighbours reads each workspace folder's skills and the like once for all buffers, until any change.
	neighbours map[string]*analysis.NeighbourOpener
	// changed is set from a change until the client has been told of it.
	changed bool
}

func newFiles(machine analysis.Workspace) *files {
	return &files{machine: machine, disk: vfs.NewCache(machine.Env.FS), gitStates: map[string]git.State{}, parsed: new(settings.Cache), neighbours: map[string]*analysis.NeighbourOpener{}}
}

func (f *files) open(u uri.URI, version int32, text string) {
	path := pathOf(u)
	if path == "" {
		return
	}
	f.buffers = slices.DeleteFunc(f.buffers, func(b *buffer) bool { return b.file.Path == path })
	f.buffers = append(f.buffers, &buffer{uri: u, version: version, file: source.NewFile(path, text), edited: true})
	f.checkDisk()
	f.invalidate()
}

func (f *files) close(b *buffer) {
	f.buffers = slices.DeleteFunc(f.buffers, func(other *buffer) bool { return other == b })
	f.parsed = new(settings.Cache) // it would keep every project that was ever open
	f.forgetDisk()
}

// buffer returns the open buffer with this URI, however it is spelt, or nil.
func (f *files) buffer(u uri.URI) *buffer { return f.bufferAt(pathOf(u)) }

func (f *files) bufferAt(path string) *buffer {
	if i := slices.IndexFunc(f.buffers, func(b *buffer) bool { return b.file.Path == path }); i >= 0 {
		return f.buffers[i]
	}
	return nil
}

// bufferShowing returns the buffer that holds the file at path, perhaps under the name of a link, or nil.
func (f *files) bufferShowing(path string) *buffer {
	if b := f.bufferAt(path); b != nil {
		return b
	}
	realPath := vfs.RealPath(f.view(), path)
	if i := slices.IndexFunc(f.buffers, func(b *buffer) bool { return b.saved.realPath == realPath }); i >= 0 {
		return f.buffers[i]
	}
	return nil
}

// checkDisk notices a change on disk now, instead of at the next poll.
func (f *files) checkDisk() {
	if f.disk.Stale() {
		f.forgetDisk()
	}
}

func (f *files) forgetDisk() {
	f.disk = vfs.NewCache(f.machine.Env.FS)
	clear(f.gitStates)
	for _, b := range f.buffers {
		b.saved = nil
	}
	f.invalidate()
}

// edit applies changes to a buffer. Those to the prose of a Markdown file leave every analysis standing.
func (f *files) edit(b *buffer, version int32, changes []change) {
	before := b.file
	b.edit(version, changes)
	if b.isDeleted() {
		b.wasOnDisk = false // whoever types means to save it again
		f.invalidate()
	}
	isMarkdown := b.analysed != nil && filepath.Ext(before.Path) == ".md" && (b.analysed.view == nil || b.analysed.view.IsMarkdown())
	if isMarkdown && max(len(before.Text), len(b.file.Text)) <= vfs.MaxFileSize && frontmatter.Head(before) == frontmatter.Head(b.file) {
		f.overlay, f.changed = nil, true
		return
	}
	f.invalidate()
}

func (f *files) invalidate() {
	f.overlay, f.changed = nil, true
	clear(f.neighbours)
	for _, b := range f.buffers {
		b.analysed = nil
	}
}

// view returns the file system that the analysis reads.
func (f *files) view() vfs.FS {
	if f.overlay == nil {
		overlay := vfs.Overlay(f.disk)
		for _, b := range f.buffers {
			if b.saved == nil {
				b.saved = readSavedForm(f.disk, b.file.Path)
			}
			if b.wasOnDisk = b.wasOnDisk || b.saved.exists; !b.isDeleted() {
				overlay.WriteFile(b.saved.realPath, b.content(), b.saved.mode)
			}
		}
		f.overlay = overlay
	}
	return f.overlay
}

// workspaceFor returns the analysis as seen from the innermost workspace folder
// that holds path, or else from the first. A project's own files set their folder themselves.
func (f *files) workspaceFor(path string) *analysis.Workspace {
	w := f.machine.With(f.view())
	w.Cache = f.parsed
	if w.Git != nil {
		w.Git = f.gitState
	}
	inner := ""
	for _, folder := range f.folders {
		if vfs.Within(path, folder) && len(folder) > len(inner) {
			inner = folder
		}
	}
	if len(f.folders) > 0 {
		w.Env.Dir = cmp.Or(inner, f.folders[0])
	}
	return w
}

func (f *files) analyse(b *buffer) *analysed {
	if b.analysed == nil {
		w := f.workspaceFor(b.file.Path)
		if f.neighbours[w.Env.Dir] == nil {
			f.neighbours[w.Env.Dir] = &analysis.NeighbourOpener{Workspace: w}
		}
		neighbours := f.neighbours[w.Env.Dir]
		// A link and its target can both be open, and each must be judged by its own text.
		if !b.isDeleted() && slices.ContainsFunc(f.buffers, func(other *buffer) bool { return other != b && other.saved.realPath == b.saved.realPath }) {
			own := vfs.Overlay(w.Env.FS)
			own.WriteFile(b.saved.realPath, b.content(), b.saved.mode)
			w = w.With(own)
			neighbours = &analysis.NeighbourOpener{Workspace: w}
		}
		view := w.Open(b.file.Path)
		if extension := filepath.Ext(b.file.Path); view == nil && (extension == ".md" || extension == ".json") {
			view = neighbours.Open(b.file.Path)
		}
		b.analysed = &analysed{view, sync.OnceValue(func() []lint.Diagnostic { return view.Diagnostics().Diagnostics })}
	}
	return b.analysed
}

// gitState asks git once, and looks at the files that its answer rests on so that they are watched.
func (f *files) gitState(path string) git.State {
	state, known := f.gitStates[path]
	if known {
		return state
	}
	for dir := filepath.Dir(path); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		for _, file := range []string{".gitignore", ".git/index", ".git/info/exclude"} {
			_, _ = f.disk.Lstat(filepath.Join(dir, file))
		}
	}
	_, _ = f.disk.Lstat(filepath.Join(f.machine.Env.Home, ".config/git/ignore"))
	state = f.machine.Git(path)
	f.gitStates[path] = state
	return state
}
