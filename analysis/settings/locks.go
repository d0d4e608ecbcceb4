package settings

import (
	"slices"

	"settings-ls/analysis/jsonc"
	"settings-ls/schema"
)

// unlockedSettings returns the settings of each loaded file, without what a lock switches off.
func (s *Snapshot) unlockedSettings() []*Value {
	files := make([]*Value, len(s.loaded))
	for i, d := range s.loaded {
		files[i] = s.unlocked(d.settings, func(name string) *schema.Key { return s.Catalog.Lookup(name) })
	}
	return files
}

func (s *Snapshot) unlocked(object *Value, keyOf func(name string) *schema.Key) *Value {
	members := make([]*Value, 0, usualMembers)
	for _, member := range object.children {
		key := keyOf(member.Name)
		if reason, by := s.lockOn(key, member.Document.Layer); by != nil {
			s.ignore(member, reason, by)
			continue
		}
		if key != nil && key.Properties != nil && member.Members() != nil {
			member = s.unlocked(member, key.Child)
		}
		members = append(members, member)
	}
	return object.keeping(members)
}

// lockOn returns the value that takes a key away from a layer, if there is one.
func (s *Snapshot) lockOn(key *schema.Key, layer Layer) (Reason, *Value) {
	if key == nil {
		return InForce, nil
	}
	for _, path := range key.LockedBy {
		lock := s.lookupScalar(path)
		isOn := lock.IsTrue() || slices.Contains(lock.Strings(), key.Path) // a list names what it locks (hook/locks)
		if isOn && (layer != Managed || lock.Document.Layer == Managed && s.Catalog.Lookup(path...).LocksManaged) {
			return Locked, lock
		}
	}
	if key.LeftToManaged && layer != Managed {
		for _, d := range s.loaded {
			if d.Layer == Managed && len(d.settings.children) > 0 {
				return LeftToManaged, d.settings.children[0]
			}
		}
	}
	return InForce, nil
}

// lookupScalar merges one scalar ahead of the rest.
func (s *Snapshot) lookupScalar(path []string) *Value {
	var winner *Value
	for _, d := range s.loaded {
		if value := d.Lookup(path...); winner == nil {
			winner = value
		} else if value != nil {
			winner = merger{}.values(winner, value, s.Catalog.Lookup(path...))
		}
	}
	return winner
}

// neighbourLock returns the status of a neighbour's field that the settings lock, and otherwise nothing.
func (s *Snapshot) neighbourLock(d *Document, field *jsonc.Node) Status {
	if d.Kind != SettingsKind && field.Parent == d.Root() {
		key := d.KeyOf(field)
		if key != nil && key.Holds == schema.HoldsHooks && !d.InPlugin() {
			key = s.Catalog.Lookup(key.Path) // they are locked as those of settings are (hook/skill-plugins-only)
		}
		if reason, by := s.lockOn(key, d.Layer); by != nil {
			return Status{Reason: reason, Node: field, By: by.Node, ByLayer: by.Document.Layer}
		}
	}
	return Status{}
}
