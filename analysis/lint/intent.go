package lint

import (
	"slices"
	"strings"
	"unicode"

	"settings-ls/analysis/git"
	"settings-ls/analysis/settings"
	"settings-ls/analysis/target"
	"settings-ls/analysis/vfs"
)

// isSetAside reports whether a file's name or folder says that it is not meant to load.
func isSetAside(p *Pass) bool {
	paths, path := target.Disk, p.Document.Path
	says := func(name string) bool {
		return strings.HasPrefix(name, "_") || IsOneOf(strings.ToLower(strings.Trim(name, ".")), "readme index template templates example examples archive archived deprecated disabled")
	}
	return p.Document.Layer.InRepository() && isKeptAside(p.Snapshot) || p.Document.Kind.Markdown && p.Project.Snapshot.AbsenceOf(p.Document).Reason != settings.Present &&
		(says(strings.TrimSuffix(paths.Base(path), ".md")) || says(paths.Base(paths.Dir(path))) || says(paths.Base(paths.Dir(paths.Dir(path)))))
}

// isNeverLoaded reports whether an agent lacks the name or description without which its other fields cost nothing.
func isNeverLoaded(p *Pass) bool {
	return p.Document.Kind == settings.AgentKind && p.Project.Snapshot.AbsenceOf(p.Document).Reason == settings.LacksField && len(p.Root.Members()) > 0
}

// isKeptAside reports whether the project is one of a checkout's fixtures or archived copies, in which nobody starts a session.
func isKeptAside(s *settings.Snapshot) bool {
	says := func(folders string) bool {
		words := strings.FieldsFunc(strings.ToLower(folders), func(c rune) bool { return !unicode.IsLetter(c) })
		return slices.ContainsFunc(words, func(word string) bool { return IsOneOf(word, "fixture fixtures archive archived") })
	}
	above := target.Disk.Dir(s.Dir)
	if !says(above) {
		return false
	}
	below, inCheckout := strings.CutPrefix(above, git.Root(s.FS, s.Dir))
	return inCheckout && says(below)
}

// ServesPlugin reports whether the file is a plugin's, or lies at the top of a project that is a plugin's source.
func ServesPlugin(p *Pass) bool {
	s := p.Snapshot
	return p.Document.InPlugin() || vfs.IsDir(s.FS, target.Disk.Join(target.Disk.Dir(p.Document.Path), settings.ManifestFolder))
}
