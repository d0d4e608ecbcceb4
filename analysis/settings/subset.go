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

// Alone returns a snapshot without settings, in which the fields of one neighbour are what is
// merged and its kind's keys are the Catalog. For a nil d it is empty.
func (s *Snapshot) Alone(kind *Kind, d *Document) *Snapshot {
	alone := s.Only(func(*Document) bool { return false })
	if d != nil {
		alone = alone.Using(d)
	}
	policy := alone.Policy()      // before a field can be taken for a setting
	policy.PlanWithoutAuto = true // agent-mode/plan-in-default
	alone.Catalog = kind.catalog(s.Target)
	if d != nil && d.settings != nil {
		alone.Merged = d.settings.With(slices.DeleteFunc(slices.Clone(d.settings.children), func(field *Value) bool {
			return !alone.StatusOf(field.Node).InForce()
		}))
	}
	return alone
}
