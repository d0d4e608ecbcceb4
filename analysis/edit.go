package analysis

import (
	"path/filepath"
	"slices"

	"settings-ls/analysis/diff"
	"settings-ls/analysis/lazy"
	"settings-ls/analysis/settings"
)

// OpenEdited returns the view of any file that we check, or nil. Nobody has named
// it as one, so it is taken for misplaced settings only if its name is a slip.
func (w *Workspace) OpenEdited(path string) *View {
	if view := w.Open(path); view != nil {
		return view
	}
	if view := (&NeighbourOpener{Workspace: w}).Open(path); view != nil || !isNearSettings(path) {
		return view
	}
	return w.OpenStray(path)
}

// nearSettingsName leaves out examples, templates and backups.
var nearSettingsName = lazy.Compile(`(?i)^\.?(local[-_.])?settings?([-_.]local)?\.json[c5]?$`)

func isNearSettings(path string) bool {
	return filepath.Base(filepath.Dir(path)) == settings.FolderName && nearSettingsName.In(filepath.Base(path))
}

// Affected returns a view, and then those of the other files whose findings an edit of it can change.
func (w *Workspace) Affected(view *View) []*View {
	if view.Stray != "" {
		return []*View{view}
	}
	others := w.viewsOf(view.Project)
	return append([]*View{view}, slices.DeleteFunc(others, func(other *View) bool { return other.Path() == view.Path() })...)
}

// Loosened returns how the change of one file lets Claude do more, by the comparison behind Changes.
// Of what merely cannot be shown harmless, such as a new variable, it keeps what is about permissions.
func (b *Baseline) Loosened(view *View) ([]diff.Change, error) {
	then, path := b.then.Workspace, view.Path()
	env := view.Snapshot.Env
	env.FS = then.Env.FS
	var changes []diff.Change
	switch {
	case view.Stray != "" || view.Script != nil:
	case view.ConfigFile != nil:
		changes = configChanges(then, b.now, []string{path})
	case view.IsNeighbour():
		neighbours, err := diff.NewNeighbours(filepath.Dir(path), then.load(env), view.Snapshot)
		if err != nil {
			return nil, err
		}
		changes = neighbours.Compare(false)
	default:
		changes = diff.CompareOnTargets(then.load(env), view.Snapshot, view.otherTargets(), false)
	}
	return slices.DeleteFunc(changes, func(c diff.Change) bool {
		isAboutPermissions := c.Loss == diff.LostProtection || c.Kind == "call" || c.Kind == "rule" || c.Kind == "mode"
		return c.Direction != diff.Looser || c.Unproven && !isAboutPermissions
	}), nil
}
