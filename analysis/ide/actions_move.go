package ide

import (
	"slices"

	"settings-ls/analysis"
	"settings-ls/analysis/diff"
	"settings-ls/analysis/display"
	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/secret"
	"settings-ls/analysis/settings"
	"settings-ls/analysis/source"
	"settings-ls/analysis/vfs"
)

// moveActions offers to move the setting, rule or hook group at offset to each other file that a person keeps.
func moveActions(w *analysis.Workspace, v *analysis.View, offset int) []Action {
	n, _ := valueAt(v.Tree().Root, offset)
	if n == nil || v.Document == nil || v.IsNeighbour() || v.Document.Layer == settings.Managed || v.Document.State != settings.Loaded || !v.Tree().Root.Is(jsonc.Object) {
		return nil
	}
	for outer := n; outer.Parent != nil; outer = outer.Parent {
		if outer.Key == nil {
			n = outer // what is inside a list's element means nothing without it
		}
	}
	what := n.DottedPath()
	if n.Key == nil {
		what = labelOf(n)
	}
	var actions []Action
	offered := map[settings.Layer]bool{v.Document.Layer: true}
	for _, destination := range v.Snapshot.Candidates() {
		if destination.Layer > settings.Local || offered[destination.Layer] {
			continue
		}
		offered[destination.Layer] = true
		title := "Move " + display.Code(what) + " to the " + destination.Layer.String() + " file"
		if s := v.Snapshot; !v.Document.Layer.InRepository() && destination.Layer.InRepository() {
			title += " of " + display.Quotable(display.ShortPath("", s.Home, s.Dir))
		}
		actions = append(actions, Action{
			Title: title, Kind: Move,
			Edits: func() []source.Edit { return keepingEffect(w, v, move(v, n, destination)) },
		})
	}
	return actions
}

// keepingEffect returns the edits if they leave this user every value and decision, and otherwise nil.
func keepingEffect(w *analysis.Workspace, view *analysis.View, edits []source.Edit) []source.Edit {
	if len(edits) == 0 {
		return nil
	}
	if moved := w.Edited(view, edits...); moved != nil {
		if objections, _ := diff.Weigh(view.Snapshot, moved.Snapshot, diff.Same); len(objections) == 0 {
			return edits
		}
	}
	return nil
}

// move returns nil unless the value works at the destination, and nothing there is in its way.
func move(v *analysis.View, n *jsonc.Node, destination settings.Candidate) []source.Edit {
	alone := source.Apply(emptySettings, insertion(n, jsonc.Parse(source.NewFile(destination.Path, emptySettings)).Root))
	if !worksIn(v, alone, destination) {
		return nil
	}
	var edits []source.Edit
	switch d := v.Snapshot.Document(destination.Path); {
	case d == nil:
		edits = []source.Edit{{Span: source.NewFile(destination.Path, "").Span(0, 0), Text: alone}}
	case d == v.Document || d.State != settings.Loaded:
		return nil
	case d.Root() == nil:
		edits = []source.Edit{{Span: d.File.Span(0, len(d.File.Text)), Text: alone}}
	case isPresent(n, d.Root()):
		return jsonc.Remove(n)
	default:
		edits = insertion(n, d.Root())
	}
	if len(edits) == 0 {
		return nil
	}
	return append(edits, jsonc.Remove(n)...)
}

const emptySettings = "{}\n"

// insertion puts a copy of n at its own place under root. It returns nil if a different value is in the way.
func insertion(n, root *jsonc.Node) []source.Edit {
	if n.Key == nil {
		return jsonc.Append(root, n.Parent.Path(), n.Span.Text())
	}
	edits, _ := jsonc.Copy(n, root, n.Path())
	return edits
}

// isPresent reports whether root already holds all of n at its place.
func isPresent(n, root *jsonc.Node) bool {
	if n.Key != nil {
		edits, ok := jsonc.Copy(n, root, n.Path())
		return ok && len(edits) == 0
	}
	text := jsonc.Marshal(n.Value())
	return slices.ContainsFunc(root.Get(n.Parent.Path()...).Elements(), func(element *jsonc.Node) bool {
		return element.Text == n.Text && jsonc.Marshal(element.Value()) == text
	})
}

// worksIn loads text as the destination with nothing else, and reports whether
// all of it is in force there. A credential must not reach the shared file.
func worksIn(v *analysis.View, text string, destination settings.Candidate) bool {
	memory := vfs.NewMemory()
	memory.WriteFile(destination.Path, text, 0o644)
	env := v.Snapshot.Env
	env.FS, env.FlagFile, env.As = memory, "", map[string]settings.Layer{destination.Path: destination.Layer}
	s := settings.Load(env)
	d := s.Document(destination.Path)
	return d != nil && d.State == settings.Loaded && len(s.Ignored(d)) == 0 && (destination.Layer != settings.Project || len(secret.InTree(d.Tree)) == 0)
}
