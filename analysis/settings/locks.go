package settings

import (
	"slices"

	"settings-ls/schema"
)

// locks are the switches that leave only managed settings to supply some keys.
var locks = [...]struct{ lock, key []string }{
	{[]string{"allowManagedPermissionRulesOnly"}, []string{"permissions", "allow"}},
	{[]string{"allowManagedPermissionRulesOnly"}, []string{"permissions", "ask"}},
	{[]string{"allowManagedPermissionRulesOnly"}, []string{"permissions", "deny"}},
	{[]string{"allowManagedHooksOnly"}, []string{"hooks"}},
	{[]string{"allowManagedHooksOnly"}, []string{"statusLine"}},
	{[]string{"allowManagedHooksOnly"}, []string{"subagentStatusLine"}},
	{[]string{"allowManagedHooksOnly"}, []string{"fileSuggestion"}},
	{[]string{"strictPluginOnlyCustomization"}, []string{"hooks"}},
	{[]string{"disableAllHooks"}, []string{"hooks"}},
	{[]string{"disableAllHooks"}, []string{"statusLine"}},
	{[]string{"disableAllHooks"}, []string{"subagentStatusLine"}},
	{[]string{"disableAllHooks"}, []string{"fileSuggestion"}},
	{[]string{"allowManagedMcpServersOnly"}, []string{"allowedMcpServers"}},
	{[]string{"sandbox", "allowManagedExcludedCommandsOnly"}, []string{"sandbox", "excludedCommands"}},
	{[]string{"sandbox", "network", "allowManagedDomainsOnly"}, []string{"sandbox", "network", "allowedDomains"}},
	{[]string{"sandbox", "filesystem", "allowManagedReadPathsOnly"}, []string{"sandbox", "filesystem", "allowRead"}},
}

// unlockedSettings returns the settings of each loaded file, without what a lock switches off.
func (s *Snapshot) unlockedSettings() []*Value {
	files := make([]*Value, len(s.loaded))
	for i, d := range s.loaded {
		files[i] = d.settings
	}
	for _, entry := range locks {
		lock := s.lookupScalar(entry.lock)
		if !lock.IsTrue() && !slices.Contains(lock.Strings(), entry.key[0]) { // a list names what it locks (hook/locks)
			continue
		}
		// Only a managed disableAllHooks reaches managed hooks (lock/disableAllHooks-project).
		reachesManaged := lock.Name == "disableAllHooks" && lock.Document.Layer == Managed
		for i, d := range s.loaded {
			if locked := files[i].Get(entry.key...); locked != nil && (d.Layer != Managed || reachesManaged) {
				s.ignore(locked, Locked, lock)
				files[i] = without(files[i], entry.key)
			}
		}
	}
	s.leaveToManaged(files, "enforceAvailableModels")
	return files
}

// leaveToManaged takes a key from the other layers' files if managed settings hold
// anything at all, even an unknown key (merge/enforceAvailableModels-beside-unknown-managed-key).
func (s *Snapshot) leaveToManaged(files []*Value, name string) {
	policy := slices.IndexFunc(s.loaded, func(d *Document) bool { return d.Layer == Managed && len(d.settings.Children) > 0 })
	for i, file := range files[:max(policy, 0)] {
		if value := file.Get(name); value != nil {
			s.ignore(value, LeftToManaged, s.loaded[policy].settings.Children[0])
			files[i] = without(file, []string{name})
		}
	}
}

// lookupScalar merges one scalar ahead of the rest.
func (s *Snapshot) lookupScalar(path []string) *Value {
	var winner *Value
	for _, d := range s.loaded {
		if value := d.Lookup(path...); winner == nil {
			winner = value
		} else if value != nil {
			winner = merger{}.values(winner, value, schema.Lookup(path...))
		}
	}
	return winner
}

// without returns an object less the member at path, which must exist.
func without(object *Value, path []string) *Value {
	i, members := object.index(path[0]), slices.Clone(object.Children)
	if len(path) == 1 {
		return object.with(slices.Delete(members, i, i+1))
	}
	members[i] = without(members[i], path[1:])
	return object.with(members)
}
