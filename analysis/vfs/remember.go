package vfs

import "slices"

// A remembered result holds while the files are laid out as they were, and those that it read are the same.
type remembered struct {
	result any
	layout int
	read   []reading
}

type reading struct {
	path, data string
	failed     bool
}

func (m *Memory) readingOf(path string) reading {
	data, err := m.ReadFile(path)
	return reading{path, data, err != nil}
}

// Remember returns what compute finds in a file system. One that [Memory.Over] returned keeps the result,
// which must then not be changed, under key. The key must stand for all else that compute depends on.
func Remember[K comparable, V any](fsys FS, key K, compute func(FS) V) V {
	m, ok := fsys.(*Memory)
	if !ok || m.results == nil {
		return compute(fsys)
	}
	// Reading the files again also tells onRead that they matter.
	if stored, ok := m.results.Load(key); ok {
		if known := stored.(*remembered); known.layout == m.layout && !slices.ContainsFunc(known.read, func(r reading) bool { return m.readingOf(r.path) != r }) {
			return known.result.(V)
		}
	}
	fresh := &remembered{layout: m.layout}
	result := compute(&Memory{under: m.under, changes: m.changes, onRead: func(path string) { fresh.read = append(fresh.read, m.readingOf(path)) }})
	fresh.result = result
	m.results.Store(key, fresh)
	return result
}
