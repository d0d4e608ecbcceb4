package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"settings-ls/analysis/display"
	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/permission"
	"settings-ls/analysis/settings"
	"settings-ls/schema"
)

// An EffectiveNeighbour is a skill, command, agent, MCP file or file of a plugin.
type EffectiveNeighbour struct {
	Kind   string `json:"kind"`
	Name   string `json:"name,omitempty"`
	Plugin string `json:"plugin,omitempty"`
	// EffectiveFile has the state "loaded", or "absent" with the reason.
	EffectiveFile
	// Values are its grants, restrictions and hooks, and the commands in its text.
	Values  []EffectiveValue `json:"values"`
	Ignored []IgnoredValue   `json:"ignored"`
}

// An EffectiveServer is the definition that an MCP server's name leads to.
type EffectiveServer struct {
	Name string `json:"name"`
	Setting
	// State is "enabled", "needs approval" if no settings file gives that, or "blocked".
	State     string  `json:"state"`
	BlockedBy *Origin `json:"blockedBy,omitempty"`
}

const (
	embeddedKey = "embedded"
	absent      = "absent"
)

// NeighbourKeys are the keys, besides those of settings, that narrow a report.
var NeighbourKeys = []string{settings.ServersKey, embeddedKey, "allowed-tools", "disallowed-tools", "tools", "disallowedTools", "permissionMode"}

func (e *Effective) addNeighbours(s *settings.Snapshot) {
	for _, d := range s.Neighbours() {
		n := EffectiveNeighbour{Kind: d.Kind.Name, Name: e.maskedText(d.Name), Plugin: e.maskedText(d.Plugin.ID), EffectiveFile: EffectiveFile{Layer: d.Layer, Path: d.Path, State: settings.Loaded.String()}}
		own := &Effective{Values: []EffectiveValue{}, Ignored: []IgnoredValue{}, options: e.options, shown: e.shown}
		switch absence := s.AbsenceOf(d); absence.Reason {
		case settings.Present:
			n.Reason = reasonForState(s, d)
			own.addFields(s, d)
		case settings.Faulty:
			n.State, n.Reason = absent, cmp.Or(reasonForState(s, d), absence.String())
		default:
			n.State, n.Reason = absent, absence.String()
		}
		if n.Values, n.Ignored = own.Values, own.Ignored; e.options.Key == "" || len(n.Values)+len(n.Ignored) > 0 {
			e.Neighbours = append(e.Neighbours, n)
		}
	}
	for _, server := range s.DefinedServers() {
		if e.concerns(settings.ServersKey + "." + server.Name) {
			listed := EffectiveServer{e.maskedText(server.Name), e.setting(server.Definition), "enabled", originOf(s.ServerBlock(server))}
			if listed.BlockedBy != nil {
				listed.State = "blocked"
			} else if s.NeedsApproval(server) {
				listed.State = "needs approval"
			}
			e.Servers = append(e.Servers, listed)
		}
	}
}

// addFields adds what a neighbour that loads grants, restricts and runs.
func (e *Effective) addFields(s *settings.Snapshot, d *settings.Document) {
	using, asked := s.Using(d), e.options.Key
	for _, field := range d.Root().Members() {
		key, value, status := d.Catalog.Lookup(field.Name()), d.Lookup(field.Name()), using.StatusOf(field)
		if key == nil || !grantsOrRuns(key, field) {
			continue
		}
		if e.options.Key = asked; key.Rules != "" && e.concerns("permissions."+key.Rules) {
			e.options.Key = ""
		}
		if e.remarks == nil && !d.InPlugin() {
			e.remarks = remarksOn(s, d)
		}
		switch status.Node = field; {
		case d.Kind == settings.AgentKind && field.Name() == "tools" && d.Tools().Limited && len(field.Elements()) == 0:
			if e.concerns("tools") { // what is no list is not ignored: it leaves the agent nothing
				e.Values = append(e.Values, EffectiveValue{Key: "tools", Setting: Setting{[]any{}, Origin{d.Layer, d.Path, field.Key.Span.Line()}}})
			}
		case !status.InForce():
			e.addIgnored(d, status)
		case field.Name() == "permissionMode" && value.Str() == permission.ModeBypass:
			e.addIgnored(d, settings.Status{Reason: settings.ModeNotInAgent, Node: field})
		case key.Holds == schema.HoldsHooks && value.Is(jsonc.Array):
			for _, event := range settings.Events(value) {
				e.addValues(using, "hooks."+event.Name, event)
			}
		case value != nil:
			e.addValues(using, field.Name(), value)
			e.addIgnored(d, slices.DeleteFunc(using.Ignored(d), func(inner settings.Status) bool { return inner.Node.Path()[0] != field.Name() })...)
		}
	}
	if e.options.Key = asked; e.concerns(embeddedKey) && (!s.Lookup("disableSkillShellExecution").IsTrue() || d.Layer == settings.Managed) {
		for _, command := range d.EmbeddedCommands() {
			e.Values = append(e.Values, EffectiveValue{Key: embeddedKey, InList: true, Setting: Setting{e.maskedText(command.Text), Origin{d.Layer, d.Path, command.Span.Line()}}})
		}
	}
}

func grantsOrRuns(key *schema.Key, field *jsonc.Node) bool {
	isList := key.Rules != "" || key.Restricts || key.Contains(schema.HoldsServer)
	return isList || key.Path == "permissionMode" || key.Holds == schema.HoldsHooks && !field.Is(jsonc.String)
}

// neighbourRows lists the files that bring something or do not load, and counts the others.
func (e *Effective) neighbourRows() (rows [][]string) {
	others := map[string]int{}
	for _, n := range e.Neighbours {
		if len(n.Values)+len(n.Ignored) == 0 && n.Reason == "" {
			others[n.Kind]++
			continue
		}
		rows = append(rows, []string{strings.TrimSpace(n.Kind + " " + n.Name), pathIn(e.env, n.Path)})
		if n.State == absent {
			rows = append(rows, []string{"  NOT LOADED: " + n.Reason})
		} else if n.Reason != "" {
			rows = append(rows, []string{"  ! " + n.Reason})
		}
		rows = append(rows, fieldRows(n.Values)...)
		for _, value := range n.Ignored {
			rows = append(rows, []string{fmt.Sprintf("  %s is ignored: %s", value.Key, e.whyIgnored(value))})
		}
	}
	var counts []string
	for _, kind := range slices.Sorted(maps.Keys(others)) {
		if kind == settings.SkillKind.Name || kind == settings.CommandKind.Name || kind == settings.AgentKind.Name {
			counts = append(counts, display.Count(others[kind], kind))
		}
	}
	if counts != nil {
		rows = append(rows, []string{"without grants, limits or hooks: " + display.Join(counts, "and")})
	}
	return rows
}

// fieldRows gives each hook and command a row, and each list of tools one.
func fieldRows(values []EffectiveValue) (rows [][]string) {
	var list []string
	for i, value := range values {
		switch {
		case value.Key == embeddedKey:
			rows = append(rows, []string{"  runs, if no prompt is needed: " + value.element()})
		case i > 0 && values[i-1].Key == value.Key && !strings.HasPrefix(value.Key, "hooks."):
			list[0] += ", " + value.element()
		default:
			list = []string{"  " + value.Key + ": " + value.element()}
			rows = append(rows, list)
		}
		if value.Remark != nil {
			rows = append(rows, value.Remark.row())
		}
	}
	return rows
}

func (e *Effective) serverRows() (rows [][]string) {
	for _, server := range e.Servers {
		fields, _ := server.Value.(map[string]any)
		start := fmt.Sprint(cmp.Or(fields["command"], fields["url"]))
		if args, _ := fields["args"].([]any); len(args) > 0 {
			start += " " + jsonc.Marshal(args)
		}
		rows = append(rows, []string{server.Name + " -> " + start, e.place(&server.Origin)})
		for _, name := range []string{"env", "headers", "headersHelper"} {
			if value := jsonc.Marshal(fields[name]); value != "null" && value != "{}" {
				rows = append(rows, []string{"  " + name + " = " + value})
			}
		}
		if server.BlockedBy != nil {
			rows = append(rows, []string{"  BLOCKED by " + e.place(server.BlockedBy)})
		} else if server.State != "enabled" {
			rows = append(rows, []string{"  starts once you approve it"})
		}
	}
	return rows
}
