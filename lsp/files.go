package lsp

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"go.lsp.dev/uri"

	"settings-ls/analysis"
	"settings-ls/analysis/frontmatter"
	"settings-ls/analysis/settings"
	"settings-ls/analysis/source"
	"settings-ls/analysis/vfs"
)

// files is the machine as the editor sees it: open buffers over caches of the disk.
// A keystroke makes no system call, and repeats only the analyses that read its file.
type files struct {
	machine analysis.Workspace
	folders []string
	buffers []*buffer

	// unsaved holds the text of the buffers, which every scope lays over its own cache.
	unsaved *vfs.Memory
	scopes  map[scopeKey]*scope
	parsed  *settings.Cache
	// changed is set from a change until the client has been told of it.
	changed bool
}

func newFiles(machine analysis.Workspace) *files {
	return &files{machine: machine, unsaved: vfs.NewMemory(), scopes: map[scopeKey]*scope{}, parsed: cmp.Or(machine.Cache, new(settings.Cache))}
}

func (f *files) open(u uri.URI, version int32, text string) {
	path := pathOf(u)
	if path == "" {
		return
	}
	if old := f.bufferAt(path); old != nil {
		f.close(old)
	}
	b := &buffer{uri: u, version: version, file: source.NewFile(path, text), edited: true}
	b.attach(f.checkedScope(path))
	f.buffers = append(f.buffers, b)
	f.noteOpenOrClose(b)
}

func (f *files) close(b *buffer) {
	f.buffers = slices.DeleteFunc(f.buffers, func(other *buffer) bool { return other == b })
	f.parsed = new(settings.Cache) // it would keep every project that was ever open
	inUse := map[*scope]bool{}
	for _, other := range f.buffers {
		inUse[other.scope] = true
	}
	for key, s := range f.scopes {
		if s.forget(b); !inUse[s] {
			delete(f.scopes, key)
		}
	}
	f.noteOpenOrClose(b)
}

func (f *files) noteOpenOrClose(b *buffer) {
	if b.saved.exists {
		f.noteText(b)
	} else {
		f.startOver() // any analysis may have looked for it
	}
}

// edit applies changes to a buffer. Those to the prose of a Markdown file leave every analysis standing.
func (f *files) edit(b *buffer, version int32, changes []change) {
	before, known := b.file, b.scope.analyses[b]
	b.edit(version, changes)
	isMarkdown := known != nil && filepath.Ext(before.Path) == ".md" && (known.view == nil || known.view.IsMarkdown())
	switch {
	case b.isDeleted():
		b.wasOnDisk = false // whoever types means to save it again
		f.startOver()
	case isMarkdown && max(len(before.Text), len(b.file.Text)) <= vfs.MaxFileSize && frontmatter.Head(before) == frontmatter.Head(b.file):
		f.overlay(b)
	default:
		f.noteText(b)
	}
}

// noteText follows a change of the text that stands for b's file.
func (f *files) noteText(b *buffer) {
	f.overlay(b)
	b.scope.forget(b)
	for _, s := range f.scopes {
		s.noteChange(b.saved.realPath)
	}
}

// overlay gives b's file the text of the last buffer that shows it, or else that on disk.
func (f *files) overlay(b *buffer) {
	f.changed = true
	for _, other := range slices.Backward(f.buffers) {
		if other.showsSameFile(b) {
			other.writeTo(other.scope.fs)
			return
		}
	}
	f.unsaved.Restore(b.saved.realPath)
}

// startOver forgets all that is known of the disk.
func (f *files) startOver() {
	f.unsaved, f.changed = vfs.NewMemory(), true
	clear(f.scopes)
	for _, b := range f.buffers {
		b.attach(f.scopeOf(b.file.Path))
		b.writeTo(b.scope.fs)
	}
}

// refresh replaces a scope whose disk has changed.
func (f *files) refresh(stale *scope) {
	if f.scopes[stale.scopeKey] != stale {
		return
	}
	delete(f.scopes, stale.scopeKey)
	f.changed = true
	for _, b := range f.buffers {
		if was := b.saved; b.scope == stale {
			if b.attach(f.scopeOf(b.file.Path)); b.saved != was || !was.exists {
				f.startOver() // the other scopes see this buffer too
				return
			}
		}
	}
}

// checkDisk notices a change on disk now, instead of at the next poll.
func (f *files) checkDisk() {
	for _, s := range f.allScopes() {
		if s.disk.Stale() {
			f.refresh(s)
		}
	}
}

// checkedScope is scopeOf, after checkDisk for that scope alone.
func (f *files) checkedScope(path string) *scope {
	if s := f.scopeOf(path); s.disk.Stale() {
		f.refresh(s)
	}
	return f.scopeOf(path)
}

func (f *files) allScopes() []*scope { return slices.Collect(maps.Values(f.scopes)) }

// scopeOf returns the scope of a file or folder. It starts from the innermost workspace folder that holds the path, or else from the first.
func (f *files) scopeOf(path string) *scope {
	const separator = string(filepath.Separator)
	var key scopeKey
	for _, folder := range f.folders {
		if vfs.Within(path, folder) && len(folder) > len(key.folder) {
			key.folder = folder
		}
	}
	if len(f.folders) > 0 {
		key.folder = cmp.Or(key.folder, f.folders[0])
	}
	key.folder = cmp.Or(key.folder, f.machine.Env.Dir)
	if project, _, inProject := strings.Cut(path, separator+settings.FolderName+separator); inProject && project != key.folder {
		key.project = project
	}
	if f.scopes[key] == nil {
		f.scopes[key] = newScope(key, f.machine, f.unsaved)
	}
	s := f.scopes[key]
	s.workspace.Cache = f.parsed
	return s
}

// buffer returns the open buffer with this URI, however it is spelt, or nil.
func (f *files) buffer(u uri.URI) *buffer {
	if i := slices.IndexFunc(f.buffers, func(b *buffer) bool { return b.uri == u }); i >= 0 {
		return f.buffers[i]
	}
	return f.bufferAt(pathOf(u))
}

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
	realPath := vfs.RealPath(f.scopeOf(path).fs, path)
	if i := slices.IndexFunc(f.buffers, func(b *buffer) bool { return b.saved.realPath == realPath }); i >= 0 {
		return f.buffers[i]
	}
	return nil
}

func (f *files) analyse(b *buffer) *analysed {
	if known := b.scope.analyses[b]; known != nil {
		return known
	}
	// A link and its target can both be open, and each must be judged by its own text.
	hasTwin := slices.ContainsFunc(f.buffers, func(other *buffer) bool { return other != b && other.showsSameFile(b) })
	a := b.scope.analyse(b, hasTwin)
	if a.view != nil && a.view.Path() == b.file.Path && a.view.File().Text == b.file.Text {
		b.file = a.view.File() // one copy of the text, and of its lines
	}
	return a
}
