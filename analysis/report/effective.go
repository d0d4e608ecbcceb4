package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"settings-ls/analysis/display"
	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/secret"
	"settings-ls/analysis/settings"
	"settings-ls/analysis/vfs"
	"settings-ls/schema"
)

// Effective is the report of what is in force in one project. Its JSON form is
// the output of `settings-ls effective --format json`.
type Effective struct {
	Files          []EffectiveFile `json:"files"`
	RefusesToStart bool            `json:"refusesToStart"`
	// Merged is the cascade as Claude Code itself lists it; Values is what takes effect.
	Merged   any     `json:"merged"`
	Mode     string  `json:"mode"`
	ModeFrom *Origin `json:"modeFrom,omitempty"`
	// TerminalMode is what a terminal starts in.
	TerminalMode string `json:"terminalMode"`
	// Effort is empty if the files leave the level to Claude Code.
	Effort     string               `json:"effort,omitempty"`
	EffortFrom *Origin              `json:"effortFrom,omitempty"`
	Values     []EffectiveValue     `json:"values"`
	Ignored    []IgnoredValue       `json:"ignored"`
	Neighbours []EffectiveNeighbour `json:"neighbours"`
	Servers    []EffectiveServer    `json:"servers"`
	// Notes are what the files cannot show.
	Notes []string `json:"notes"`

	options EffectiveOptions
	env     settings.Env
	// shown holds the values that are listed under the one that beat them.
	shown   map[*jsonc.Node]bool
	remarks map[*jsonc.Node]*Remark
	// names holds what the text calls a file, if not by its path.
	names map[string]string
}

// EffectiveOptions narrow a report, or unmask it.
type EffectiveOptions struct {
	// Key is a dotted path. If it is set, only the values at or under it are reported.
	Key         string
	ShowSecrets bool
	// Narrow lays the text out for half an editor's width: each source comes before its value, by its layer's name.
	Narrow bool
}

// An EffectiveFile is a settings file that exists.
type EffectiveFile struct {
	Layer settings.Layer `json:"layer"`
	Path  string         `json:"path"`
	// State is "loaded", "dropped" or "replaced".
	State string `json:"state"`
	// Reason says why the file does not load, or keeps Claude Code from starting.
	Reason string `json:"reason,omitempty"`
}

// An Origin is the place of a value.
type Origin struct {
	Layer settings.Layer `json:"layer"`
	File  string         `json:"file"`
	Line  int            `json:"line"`
}

// A Setting is a value at its place.
type Setting struct {
	Value any `json:"value"`
	Origin
}

// An EffectiveValue is a scalar, a list's element or a hook that is in force.
type EffectiveValue struct {
	Key string `json:"key"`
	// InList is set if Key names a list, of which this is one element.
	InList bool `json:"inList,omitempty"`
	// Matcher is that of a hook's group.
	Matcher string `json:"matcher,omitempty"`
	Setting
	Overrode []Setting `json:"overrode,omitempty"`
	// Remark is set if Claude Code holds the value, but a check finds that it does not do what it says.
	Remark *Remark `json:"remark,omitempty"`
}

// An IgnoredValue is a value in a file that loads, and has no effect.
type IgnoredValue struct {
	Key string `json:"key"`
	Setting
	Reason string  `json:"reason"`
	By     *Origin `json:"by,omitempty"`
}

// NewEffective reports on a snapshot. It fails for a key that is neither known nor set.
func NewEffective(s *settings.Snapshot, options EffectiveOptions) (*Effective, error) {
	e := &Effective{
		Files: []EffectiveFile{}, Values: []EffectiveValue{}, Ignored: []IgnoredValue{}, Neighbours: []EffectiveNeighbour{}, Servers: []EffectiveServer{},
		RefusesToStart: s.RefusesToStart, Mode: s.Mode, TerminalMode: s.TerminalMode(), ModeFrom: originOf(s.ModeFrom),
		options: options, env: s.Env, shown: map[*jsonc.Node]bool{}, remarks: remarksOn(s, s.Documents...),
	}
	if options.Narrow {
		e.names = LayerNames(s.Documents)
	}
	if s.Effort.Level != "" {
		e.Effort, e.EffortFrom = s.Effort.Level, originOf(s.Effort.From)
	}
	merged := map[string]any{}
	for _, member := range s.Reported().Members() {
		if e.concerns(member.Name) {
			merged[e.maskedText(member.Name)] = e.plain(member)
		}
	}
	e.Merged = merged
	for _, member := range s.Merged.Members() {
		e.addValues(s, member.Name, member)
	}
	for _, d := range s.Documents {
		e.Files = append(e.Files, EffectiveFile{d.Layer, d.Path, d.State.String(), reasonForState(s, d)})
		e.addIgnored(d, s.Ignored(d)...)
	}
	e.addNeighbours(s)
	if options.Key != "" && len(e.Values)+len(e.Ignored)+len(e.Neighbours)+len(e.Servers) == 0 && e.catalogKey() == nil && !slices.Contains(NeighbourKeys, options.Key) {
		return nil, fmt.Errorf("%q is not a key of Claude Code %s, and no file that loads sets it", options.Key, s.Version)
	}
	e.addNotes(s)
	return e, nil
}

func (e *Effective) catalogKey() *schema.Key {
	return e.env.Catalog.Lookup(strings.Split(e.options.Key, ".")...)
}

// concerns reports whether a dotted path is at, under or above the key asked for.
func (e *Effective) concerns(path string) bool {
	under := func(inner, outer string) bool {
		rest, ok := strings.CutPrefix(inner, outer)
		return ok && (rest == "" || rest[0] == '.' || rest[0] == '[')
	}
	return e.options.Key == "" || under(path, e.options.Key) || under(e.options.Key, path)
}

func (e *Effective) maskedText(text string) string { return maskedUnless(e.options.ShowSecrets, text) }

// plain is Value.Plain with each scalar masked as it stands in its
// own file: joining lists drops a repeated flag that marks the next one as secret.
func (e *Effective) plain(value *settings.Value) any {
	switch {
	case e.options.ShowSecrets:
	case value.Kind == jsonc.Object:
		members := make(map[string]any, len(value.Children()))
		for _, member := range value.Children() {
			members[secret.Mask(member.Name)] = e.plain(member)
		}
		return members
	case value.Kind == jsonc.Array:
		elements := make([]any, len(value.Children()))
		for i, element := range value.Children() {
			elements[i] = e.plain(element)
		}
		return elements
	default:
		return secret.MaskAt(value.Node, value.Plain())
	}
	return value.Plain()
}

func originOf(value *settings.Value) *Origin {
	if value == nil {
		return nil
	}
	return &Origin{value.Document.Layer, value.Document.Path, value.Node.Entry().Line()}
}

func (e *Effective) setting(value *settings.Value) Setting {
	return Setting{e.plain(value), *originOf(value)}
}

func (e *Effective) addValues(s *settings.Snapshot, path string, value *settings.Value) {
	inForce := func(v *settings.Value) bool { return s.StatusOf(v.Node).InForce() }
	if !e.concerns(path) {
		return
	}
	first, key := len(e.Values), e.maskedText(path)
	switch {
	case len(value.Members()) > 0:
		for _, member := range value.Children() {
			e.addValues(s, path+"."+member.Name, member)
		}
	case len(value.Elements()) > 0 && strings.HasPrefix(path, "hooks."):
		for _, group := range value.Children() {
			for _, handler := range group.Get("hooks").Elements() {
				if inForce(handler) {
					e.Values = append(e.Values, EffectiveValue{
						Key: key, InList: true, Matcher: e.maskedText(group.Get("matcher").Str()), Setting: e.setting(handler),
						Remark: cmp.Or(e.remarks[group.Node.Get("matcher")], e.remarks[handler.Node]),
					})
				}
			}
		}
	case len(value.Elements()) > 0:
		for i, element := range e.setting(value).Value.([]any) {
			if child := value.Children()[i]; inForce(child) {
				e.Values = append(e.Values, EffectiveValue{Key: key, InList: true, Setting: Setting{element, *originOf(child)}, Remark: e.remarks[child.Node]})
			}
		}
	case inForce(value):
		e.Values = append(e.Values, EffectiveValue{Key: key, Setting: e.setting(value), Remark: e.remarks[value.Node]})
	default:
		// An ignored mode can give way to one that it overrode.
		if i := slices.IndexFunc(value.Overrode, inForce); i >= 0 {
			e.Values = append(e.Values, EffectiveValue{Key: key, Setting: e.setting(value.Overrode[i])})
		}
		return
	}
	if len(e.Values) == first || value.Kind == jsonc.Object {
		return
	}
	last := &e.Values[len(e.Values)-1]
	for _, loser := range value.Overrode {
		if reason := s.StatusOf(loser.Node).Reason; reason == settings.Overridden || reason == settings.Stricter {
			last.Overrode, e.shown[loser.Node] = append(last.Overrode, e.setting(loser)), true
		}
	}
}

func (e *Effective) addIgnored(d *settings.Document, statuses ...settings.Status) {
	for _, status := range statuses {
		node := status.Node
		if e.shown[node] || !e.concerns(node.DottedPath()) {
			continue
		}
		value := finite(node.Value())
		if !e.options.ShowSecrets {
			value = secret.MaskAt(node, value)
		}
		ignored := IgnoredValue{
			Key: e.maskedText(node.DottedPath()), Reason: status.String(),
			Setting: Setting{value, Origin{d.Layer, d.Path, node.Entry().Line()}},
		}
		if by := status.By; by != nil {
			ignored.By = &Origin{status.ByLayer, by.Span.File.Path, by.Entry().Line()}
		}
		e.Ignored = append(e.Ignored, ignored)
	}
}

// finite replaces numbers such as 1e400, which JSON cannot be written with, by null.
func finite(value any) any {
	switch value := value.(type) {
	case float64:
		if math.IsInf(value, 0) {
			return nil
		}
	case []any:
		for i := range value {
			value[i] = finite(value[i])
		}
	case map[string]any:
		for name := range value {
			value[name] = finite(value[name])
		}
	}
	return value
}

// reasonForState names the first fault that drops a file or stops Claude Code.
func reasonForState(s *settings.Snapshot, d *settings.Document) string {
	switch {
	case d.Err != nil:
		return vfs.Cause(d.Err).Error()
	case d.State == settings.Replaced:
		return settings.Status{Reason: settings.FileReplaced}.String()
	case !d.HasReadableEncoding():
		return "saved as " + d.Encoding.String()
	case len(d.Tree.Faults) > 0:
		return fmt.Sprintf("%s on line %d", d.Tree.Faults[0].Cause, d.Tree.Faults[0].Span.Line())
	}
	for i := range d.Faults {
		if fault := &d.Faults[i]; fault.Fatal() || s.CostOf(d, fault) == schema.CostStart {
			return fmt.Sprintf("invalid %s on line %d", cmp.Or(secret.Mask(fault.Node.DottedPath()), "top-level value"), fault.Node.Entry().Line())
		}
	}
	return ""
}

func (e *Effective) addNotes(s *settings.Snapshot) {
	if note := UnreadFileNote(s.Env); note != "" {
		e.Notes = append(e.Notes, note)
	}
	if slices.ContainsFunc(e.Values, func(v EffectiveValue) bool {
		key := s.Catalog.Lookup(strings.Split(v.Key, ".")...)
		return v.Layer == settings.Project && key != nil && key.NeedsTrust
	}) {
		e.Notes = append(e.Notes, "The project file's allow rules and additional directories count only once you trust the folder.")
	}
	if err := s.NeighboursPastLimit(); err != nil {
		e.Notes = append(e.Notes, "The list of skills, agents and servers is incomplete: "+display.Printable(err.Error())+".")
	}
	e.Notes = append(e.Notes, "Not visible here: policy from the server, MCP servers in ~/.claude.json, command-line flags and your shell's variables.")
}
