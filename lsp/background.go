package lsp

import (
	"slices"
	"time"
)

// readAhead checks the start folder's settings and drops the findings. That parses them,
// and loads the data that their checks need, before the client opens one of them.
func (s *server) readAhead() (err error) {
	defer s.survive("reading ahead", &err)
	w := s.Workspace
	if w.Git = nil; w.Cache == nil {
		return nil
	}
	for _, doc := range w.Snapshot().Documents {
		if !doc.Layer.InRepository() {
			continue
		}
		if view := w.Open(doc.Path); view != nil {
			view.Diagnostics()
		}
	}
	return nil
}

// pollRest is how many times as long as a poll took the next one waits, which bounds the load of many projects or a slow disk.
const pollRest = 50

// watchDisk polls instead of asking the client to watch: many clients cannot,
// or not outside the workspace, and a project's answers depend on a few dozen paths only.
func (s *server) watchDisk(done <-chan struct{}) {
	for wait := s.PollInterval; ; {
		select {
		case <-done:
			return
		case <-time.After(wait):
		}
		s.mu.Lock()
		scopes := s.files.allScopes()
		s.mu.Unlock()
		start := time.Now()
		stale := slices.DeleteFunc(scopes, func(project *scope) bool { return !project.disk.Stale() }) // unlocked, so that it delays no keystroke
		wait = min(max(s.PollInterval, pollRest*time.Since(start)), 10*s.PollInterval)
		_ = s.refresh(stale) // it is logged
	}
}

func (s *server) refresh(stale []*scope) (err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	defer s.survive("reading the disk", &err)
	for _, project := range stale {
		s.files.refresh(project)
	}
	s.announceChanges()
	return nil
}
