package settings

import "slices"

// Only returns the snapshot that there would be with just the documents that keep selects.
func (s *Snapshot) Only(keep func(*Document) bool) *Snapshot {
	kept := slices.DeleteFunc(slices.Clone(s.Documents), func(d *Document) bool { return !keep(d) })
	from := s.sources
	from.keep = func(d *Document) bool { return keep(d) && (s.keep == nil || s.keep(d)) }
	return newSnapshot(s.Env, from, kept, nil)
}

// Shared returns the snapshot that everyone with the repository gets: the
// project file, and a policy if the Env names its folder.
func (s *Snapshot) Shared() *Snapshot {
	return s.Only(func(d *Document) bool { return d.Layer == Project || d.Layer == Managed && s.ManagedDir != "" })
}
