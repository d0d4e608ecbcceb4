package lint

import (
	"strings"

	"settings-ls/analysis/settings"
	"settings-ls/analysis/target"
	"settings-ls/analysis/vfs"
)

// isSetAside reports whether a file does not load, and its name or folder says that it is not meant to.
func isSetAside(p *Pass) bool {
	paths, path := target.Disk, p.Document.Path
	says := func(name string) bool {
		return strings.HasPrefix(name, "_") || IsOneOf(strings.ToLower(strings.Trim(name, ".")), "readme index template templates example examples archive archived deprecated disabled")
	}
	return p.Document.Kind.Markdown && p.Project.Snapshot.AbsenceOf(p.Document).Reason != settings.Present &&
		(says(strings.TrimSuffix(paths.Base(path), ".md")) || says(paths.Base(paths.Dir(path))) || says(paths.Base(paths.Dir(paths.Dir(path)))))
}

// ServesPlugin reports whether the file is a plugin's, or lies at the top of a project that is a plugin's source.
func ServesPlugin(p *Pass) bool {
	s := p.Snapshot
	return p.Document.InPlugin() || vfs.IsDir(s.FS, target.Disk.Join(target.Disk.Dir(p.Document.Path), settings.ManifestFolder))
}
