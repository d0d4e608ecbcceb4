package settings

import (
	"slices"
	"strings"

	"settings-ls/analysis/jsonc"
)

// An Absence says why Claude Code does not load a neighbour.
type Absence struct {
	Reason AbsenceReason
	// Field is the one that LacksField and BadName are about.
	Field string
	// Meant is the path at which the content of a Misplaced file would be read.
	Meant string
	// By is the file that shadows this one, locks it out or breaks its plugin.
	By *Document
}

// An AbsenceReason is a way of not loading.
type AbsenceReason uint8

// The reasons. Those up to BadName follow from the file alone.
const (
	Present         AbsenceReason = iota
	Misplaced                     // nothing is read from this path
	Faulty                        // the document is Dropped: see its Err, Tree.Faults and Faults
	LacksField                    // a required field is missing, empty or no string
	BadName                       // an agent's name has a colon, or starts with a hyphen
	Shadowed                      // By has the same name
	PluginsOnly                   // By sets strictPluginOnlyCustomization
	ManagedOnly                   // By is managed-mcp.json, which excludes all other servers
	PluginIsBroken                // By keeps the whole plugin from loading
	PluginIsBlocked               // By rules out the plugin's marketplace: see PluginBlock
)

// String says why the file does not load, and leaves it to the caller to say where By is.
func (a Absence) String() string {
	return [...]string{
		Present:         "it loads",
		Misplaced:       "Claude Code reads nothing from this path",
		Faulty:          "it has a fault, which `settings-ls check` shows",
		LacksField:      "it has no " + a.Field,
		BadName:         "its name is not valid",
		Shadowed:        "another of the same name wins",
		PluginsOnly:     "strictPluginOnlyCustomization leaves only managed and plugin files",
		ManagedOnly:     ManagedServersFileName + " excludes all other servers",
		PluginIsBroken:  "a fault in another file costs the whole plugin",
		PluginIsBlocked: "the policy rules out its plugin's marketplace",
	}[a.Reason]
}

// AbsenceOf says whether one of the Neighbours loads. A skill or command that is
// Dropped still does, as does a plugin's agent, but without grants or hooks.
func (s *Snapshot) AbsenceOf(d *Document) Absence { return s.neighbours().absences[d] }

// IsMisplaced reports whether the file is at a path that Claude Code does not read.
func (d *Document) IsMisplaced() bool { return d.origin.meant != "" }

// SurvivesFaults reports whether Claude Code offers the file even if it cannot use its fields.
func (d *Document) SurvivesFaults() bool {
	return d.Kind.Markdown && (d.Kind != AgentKind || d.InPlugin())
}

// keepsDespiteFaults reports whether a node is in a restriction that holds although the file is Dropped.
func (d *Document) keepsDespiteFaults(node *jsonc.Node) bool {
	path := node.Path()
	key := d.Catalog.Lookup(path[:min(len(path), 1)]...)
	return d.SurvivesFaults() && key != nil && key.Restricts
}

func (d *Document) ownAbsence() Absence {
	switch {
	case d.IsMisplaced():
		return Absence{Reason: Misplaced, Meant: d.origin.meant}
	case d.SurvivesFaults() && (d.Err == nil || d.PastLimit()):
		return Absence{}
	case d.State == Dropped:
		return Absence{Reason: Faulty}
	}
	for _, field := range d.Kind.required {
		if value := d.Lookup(field); value.Str() == "" && !value.Is(jsonc.Object) {
			return Absence{Reason: LacksField, Field: field}
		}
	}
	if d.Kind == AgentKind && (strings.Contains(d.Name, ":") || strings.HasPrefix(d.Name, "-")) {
		return Absence{Reason: BadName, Field: "name"}
	}
	return Absence{}
}

// BreaksPlugin reports whether a fault in this file costs its whole plugin. A hooks file that is no JSON does not (plugins/layouts).
func (d *Document) BreaksPlugin() bool {
	return d.InPlugin() && (d.Kind == ManifestKind && d.ownAbsence().Reason != Present ||
		d.Kind == PluginHooksKind && d.State == Dropped && d.Err == nil && len(d.Tree.Faults) == 0 && d.HasReadableEncoding())
}

// absencesAmong takes the documents in their order of precedence.
func (s *Snapshot) absencesAmong(documents []*Document) map[*Document]Absence {
	type title struct{ surface, name string }
	absences, holders, broken := map[*Document]Absence{}, map[title]*Document{}, map[Plugin]*Document{}
	var managedServers *Document
	blocks := map[string]*Value{"": nil}
	for _, d := range documents {
		if _, known := blocks[d.Plugin.ID]; !known {
			blocks[d.Plugin.ID] = s.PluginBlock(d.Plugin.ID)
		}
		if d.BreaksPlugin() {
			broken[d.Plugin] = d
		}
		if d.isManagedServers() {
			managedServers = d // even one that is broken (servers/managed-broken)
		}
	}
	lock := s.Lookup("strictPluginOnlyCustomization")
	for _, d := range documents {
		absence, title := d.ownAbsence(), title{d.Kind.surface, d.Name}
		switch {
		case absence.Reason != Present:
		case blocks[d.Plugin.ID] != nil:
			absence = Absence{Reason: PluginIsBlocked, By: blocks[d.Plugin.ID].Document}
		case broken[d.Plugin] != nil:
			absence = Absence{Reason: PluginIsBroken, By: broken[d.Plugin]}
		case d.Kind == ServersKind && managedServers != nil && d != managedServers:
			absence = Absence{Reason: ManagedOnly, By: managedServers}
		case (d.Layer != Managed || d.Kind == CommandKind) && !d.InPlugin() && (lock.IsTrue() || slices.Contains(lock.Strings(), title.surface)):
			absence = Absence{Reason: PluginsOnly, By: lock.Document}
		case holders[title] != nil:
			absence = Absence{Reason: Shadowed, By: holders[title]}
		case d.Kind.Markdown:
			holders[title] = d
		}
		absences[d] = absence
	}
	return absences
}
