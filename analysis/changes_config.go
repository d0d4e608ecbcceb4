package analysis

import (
	"cmp"
	"path/filepath"
	"slices"

	"settings-ls/analysis/config"
	"settings-ls/analysis/diff"
	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/lint"
	"settings-ls/analysis/lint/checks"
	"settings-ls/analysis/settings"
	"settings-ls/analysis/source"
	"settings-ls/analysis/vfs"
	"settings-ls/schema"
)

// configChanges lists how the configurations among paths guard less than they did.
func configChanges(then, now *Workspace, paths []string) (changes []diff.Change) {
	then, now = then.With(then.Env.FS), now.With(now.Env.FS)
	then.Env.Home, now.Env.Home = "", "" // the checkout may be the home folder
	for _, path := range paths {
		folder := filepath.Dir(path)
		if filepath.Base(path) != config.Name || filepath.Base(folder) != settings.FolderName {
			changes = append(changes, changedLayer(then, now, path)...)
			continue
		}
		// A project without a file of its own inherits one.
		before, after := then.configAt(filepath.Dir(folder)).Project, now.configAt(filepath.Dir(folder)).Project
		old := before
		if old != nil && old.Path() != path {
			old = nil
		}
		switch {
		case old != nil && !old.Unreadable() && (after == nil || after.Path() != path || after.Unreadable()):
			empty := &config.File{Tree: jsonc.Parse(source.NewFile(path, ""))}
			// Another file's expectations and layers are about another folder.
			if after != nil && after.Unreadable() || len(old.Faults())+len(lostEntries(old, empty))+len(weakenings(old, before, cmp.Or(after, empty))) > 0 {
				changes = append(changes, diff.WeakerConfig(old.Tree.File.Span(0, 0), true, "the configuration is gone or cannot be read"))
			}
		case after == nil || after.Path() != path:
		case len(after.Faults()) > 0 && (old == nil || len(old.Faults()) == 0):
			changes = append(changes, diff.WeakerConfig(after.Faults()[0].Span, false, "the configuration has a syntax error and may be misread"))
		default:
			changes = append(changes, weakenings(old, before, after)...)
		}
	}
	return changes
}

// weakenings compares the configurations that apply to a project. old is before, unless that was inherited.
func weakenings(old, before, after *config.File) []diff.Change {
	changes := slices.Concat(lostEntries(old, after), loweredChecks(before, after), lostTargets(before, after))
	for _, entry := range after.IgnoresBeyond(old) {
		changes = append(changes, diff.WeakerConfig(entry.Span, false, "more findings of %s are ignored", entry.Get("check").Str()))
	}
	return changes
}

func isReadable(fsys vfs.FS, path string) bool {
	_, err := fsys.ReadFile(path)
	return err == nil
}

// lostEntries lists the expectations and layers that are gone. A call may move to a stricter list.
func lostEntries(old, now *config.File) (changes []diff.Change) {
	if old == nil {
		return nil
	}
	kept := map[string]bool{}
	for _, list := range []string{"deny", "ask", "allow"} {
		for _, call := range now.Tree.Root.Get("expect", list).Elements() {
			kept[call.Str()] = true
		}
		for _, call := range old.Tree.Root.Get("expect", list).Elements() {
			if call.Is(jsonc.String) && !kept[call.Text] {
				changes = append(changes, diff.WeakerConfig(call.Span, true, "%s is no longer expected to get "+list, call.Text))
			}
		}
	}
	for _, entry := range old.Tree.Root.Get("layers").Members() {
		if now.Tree.Root.Get("layers", entry.Name()).Str() != entry.Str() {
			changes = append(changes, diff.WeakerConfig(entry.Span, true, "%s is no longer checked as %s settings", entry.Name(), entry.Str()))
		}
	}
	return changes
}

// lostTargets lists the systems and releases that the shared files are no longer checked for.
func lostTargets(before, after *config.File) (changes []diff.Change) {
	was, systems := config.Set{Project: before}.Targets()
	is, kept := config.Set{Project: after}.Targets()
	lose := func(key, name string) {
		changes = append(changes, diff.WeakerConfig(before.Tree.Root.Get("targets", key).Span, true, "the files are no longer checked for "+name))
	}
	if schema.Predates(was, cmp.Or(is, schema.ClaudeCodeVersion)) {
		lose("claudeCode", "Claude Code "+was)
	}
	for _, os := range systems {
		if !slices.Contains(kept, os) {
			lose("os", os.Name())
		}
	}
	return changes
}

func loweredChecks(before, after *config.File) (changes []diff.Change) {
	severityIn := func(file *config.File, check *lint.Check) (lint.Severity, *jsonc.Node) {
		if file != nil {
			entry := file.Tree.Root.Get("checks", check.ID)
			if severity, ok := lint.ParseSeverity(entry.Str()); ok {
				return severity, entry
			}
		}
		return check.Severity, nil
	}
	for _, check := range checks.All {
		was, _ := severityIn(before, check)
		if is, entry := severityIn(after, check); is < was {
			at := after.Tree.File.Span(0, 0)
			if entry != nil {
				at = entry.Span
			}
			changes = append(changes, diff.WeakerConfig(at, false, "check %s is lowered from "+was.String()+" to "+is.String(), check.ID))
		}
	}
	return changes
}

// changedLayer finds a settings file that another entry of "layers", or another configuration, now decides.
func changedLayer(then, now *Workspace, path string) []diff.Change {
	_, before, was := then.layerOf(path)
	config, after, is := now.layerOf(path)
	if !was || is && before == after || config == nil || !isReadable(then.Env.FS, path) || !isReadable(now.Env.FS, path) {
		return nil
	}
	name, _ := filepath.Rel(config.Root, path) // both are absolute
	return []diff.Change{diff.WeakerConfig(config.Tree.File.Span(0, 0), false, "%s is no longer checked as %s settings", filepath.ToSlash(name), before.String())}
}

func (w *Workspace) layerOf(path string) (*config.File, settings.Layer, bool) {
	config := w.configAt(filepath.Dir(path))
	if layer, mapped := config.LayerOf(path); mapped {
		return config.Project, layer, true
	}
	_, layer, ok := settings.Locate(w.Env, path)
	return config.Project, layer, ok
}
