package lsp

import (
	"path/filepath"
	"sync"

	"settings-ls/analysis"
	"settings-ls/analysis/git"
	"settings-ls/analysis/lint"
	"settings-ls/analysis/vfs"
)

// A scope holds the analyses of one project's buffers, and knows what they
// have read. So a change costs nothing in the projects that it does not reach.
type scope struct {
	scopeKey
	disk *vfs.Cache
	// fs is the buffers over that cache.
	fs        *vfs.Memory
	workspace *analysis.Workspace
	gitStates map[string]git.State

	// What follows holds until one of the files in read changes.
	analyses map[*buffer]*analysed
	// neighbours reads skills and the like once for all buffers.
	neighbours *analysis.NeighbourOpener
	// read has real paths. The checks of a large file run on several threads.
	readMu sync.Mutex
	read   map[string]bool
}

type scopeKey struct {
	// folder is the workspace folder, from which user and managed files are seen.
	folder string
	// project is the folder that holds .claude, if that is another.
	project string
}

// analysed holds the analysis of a buffer. Its view is nil if that is none of our files.
type analysed struct {
	view  *analysis.View
	found func() []lint.Diagnostic
}

func newScope(key scopeKey, machine analysis.Workspace, unsaved *vfs.Memory) *scope {
	s := &scope{
		scopeKey: key, disk: vfs.NewCache(machine.Env.FS), gitStates: map[string]git.State{},
		analyses: map[*buffer]*analysed{}, read: map[string]bool{},
	}
	s.fs = unsaved.Over(s.disk, s.noteRead)
	s.workspace = machine.With(s.fs).In(key.folder)
	if machine.Git != nil {
		s.workspace.Git = func(path string) git.State { return s.gitState(machine.Git, path) }
	}
	s.neighbours = &analysis.NeighbourOpener{Workspace: s.workspace}
	return s
}

func (s *scope) noteRead(realPath string) {
	s.readMu.Lock()
	defer s.readMu.Unlock()
	s.read[realPath] = true
}

// noteChange drops the analyses if any of them has read a file.
func (s *scope) noteChange(realPath string) {
	if s.read[realPath] {
		clear(s.read)
		clear(s.analyses)
		s.neighbours = &analysis.NeighbourOpener{Workspace: s.workspace}
	}
}

func (s *scope) forget(b *buffer) { delete(s.analyses, b) }

// analyse opens a buffer. With ownText, no other buffer of the same file stands in for it.
func (s *scope) analyse(b *buffer, ownText bool) *analysed {
	w, neighbours := s.workspace, s.neighbours
	if ownText {
		own := vfs.Overlay(s.fs)
		b.writeTo(own)
		w = w.With(own)
		neighbours = &analysis.NeighbourOpener{Workspace: w}
	}
	view := w.Open(b.file.Path)
	if extension := filepath.Ext(b.file.Path); view == nil && (extension == ".md" || extension == ".json") {
		view = neighbours.Open(b.file.Path)
	}
	s.analyses[b] = &analysed{view, sync.OnceValue(func() []lint.Diagnostic { return view.Diagnostics().Diagnostics })}
	return s.analyses[b]
}

// gitState asks git once, and looks at the files that its answer rests on so that they are watched.
func (s *scope) gitState(ask git.Tracker, path string) git.State {
	state, known := s.gitStates[path]
	if known {
		return state
	}
	for dir := filepath.Dir(path); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		for _, file := range []string{".gitignore", ".git/index", ".git/info/exclude"} {
			_, _ = s.disk.Lstat(filepath.Join(dir, file))
		}
	}
	_, _ = s.disk.Lstat(filepath.Join(s.workspace.Env.Home, ".config/git/ignore"))
	state = ask(path)
	s.gitStates[path] = state
	return state
}
