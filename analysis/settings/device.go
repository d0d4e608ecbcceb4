package settings

import (
	"cmp"
	"maps"
	"slices"

	"settings-ls/analysis/device"
	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/source"
	"settings-ls/analysis/target"
	"settings-ls/schema"
)

// The paths under which the registry's policies are documents.
const (
	MachineRegistry = `HKLM\` + device.RegistryKey
	UserRegistry    = `HKCU\` + device.RegistryKey
)

// A Device is where a system keeps the policy that its management delivers. The zero value has none.
type Device struct {
	// Registry returns the policy under a key of Windows.
	Registry func(key string) (string, error)
	// Preferences is the folder of macOS's managed preferences.
	Preferences string
}

// A delivery is a way in which managed settings reach a machine. Only the greatest that holds any counts.
type delivery uint8

const (
	byUserRegistry delivery = iota
	byFiles
	byDevice
)

// IsJSONFile reports whether the text is that of a settings file, so that edits to it can be saved.
func (d *Document) IsJSONFile() bool { return d.Kind == SettingsKind && d.delivery == byFiles }

// decode sets the document's text, and how it is delivered.
func (d *Document) decode(data string) {
	text, encoding := source.Decode(data)
	d.delivery = byFiles
	switch {
	case d.Path == UserRegistry:
		d.delivery = byUserRegistry
	case d.Path == MachineRegistry:
		d.delivery = byDevice
	case d.Kind == SettingsKind && d.Layer == Managed && device.IsExport(d.Path) && d.Err == nil:
		var policy device.Policy
		policy, d.Err = device.Read(d.Path, text)
		text, encoding, d.delivery = policy.JSON, source.UTF8, byDevice
		if policy.OfUser {
			d.delivery = byUserRegistry
		}
	}
	d.File, d.Encoding = source.NewFile(d.Path, text), encoding
}

// devicePolicies returns where the system keeps its own policy, lowest first.
func (e Env) devicePolicies() []string {
	switch {
	case e.Isolated || e.ManagedDir != "" || slices.Contains(slices.Collect(maps.Values(e.As)), Managed):
	case e.Device.Registry != nil:
		return []string{UserRegistry, MachineRegistry}
	case e.Device.Preferences != "":
		folder, name := e.Device.Preferences, device.Domain+".plist"
		return slices.Compact([]string{target.Disk.Join(folder, name), target.Disk.Join(folder, target.Disk.Base(e.Home), name)})
	}
	return nil
}

// readSettings reads a settings file, or a policy in the registry.
func (e Env) readSettings(path string) (string, error) {
	if path == UserRegistry || path == MachineRegistry {
		return e.Device.Registry(path)
	}
	return e.FS.ReadFile(path)
}

// withDevicePolicy adds the system's own policy to the documents of the files,
// and marks the managed ones that another source wins over (registry/…).
func (c *Cache) withDevicePolicy(env Env, documents []*Document) []*Document {
	for _, path := range env.devicePolicies() {
		documents = append(documents, c.read(env, []Candidate{{Managed, path}})...)
	}
	var winner *Document
	hasAdminKeys := false
	for _, d := range documents {
		if d.delivery == byDevice && slices.ContainsFunc(d.settings.children, func(v *Value) bool { return d.isPolicyKey(v.Node) }) {
			winner = d
		}
		hasAdminKeys = hasAdminKeys || d.Layer == Managed && d.delivery != byUserRegistry && slices.ContainsFunc(d.Root().Members(), d.isPolicyKey)
	}
	winsAlone := winner != nil && winner.Lookup("managedSourcesBehavior").Str() != "merge"
	for i, d := range documents {
		if d.delivery == byUserRegistry && hasAdminKeys || d.Layer == Managed && winsAlone && d != winner {
			from := env.originOf(Candidate{Managed, d.Path})
			from.outranked = true
			documents[i] = cmp.Or(c.readFile(env.readSettings, from), d)
		}
	}
	return documents
}

func (d *Document) isPolicyKey(member *jsonc.Node) bool {
	key := d.KeyOf(member)
	return key == nil || !key.ChoosesSource
}

// fromEverySource returns what still counts of an object in an outranked document.
func (v *validator) fromEverySource(object *Value) *Value {
	kept := object.With(nil)
	for _, member := range object.children {
		child := v.KeyOf(member.Node)
		switch isAdmin := v.delivery != byUserRegistry; {
		case isAdmin && child != nil && child.EverySource:
			kept.children = append(kept.children, member)
		case isAdmin && child != nil && holdsEverySourceKey(child):
			if inner := v.fromEverySource(member); len(inner.children) > 0 {
				kept.children = append(kept.children, inner)
			}
		default:
			v.ignored.add(Status{Reason: Outranked, Node: member.Node})
		}
	}
	return kept
}

func holdsEverySourceKey(key *schema.Key) bool {
	for _, member := range key.Properties {
		if member.EverySource || holdsEverySourceKey(member) {
			return true
		}
	}
	return false
}
