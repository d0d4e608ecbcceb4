package target

import (
	"cmp"
	"path"
	"slices"
	"strings"
)

// Paths is the syntax of one system's paths. Its methods are those of package filepath there, on any host.
type Paths struct{ windows bool }

// Paths returns the syntax of the paths that Claude Code sees on the system, in calls, rules and commands.
// Files that settings-ls reads or names have the syntax of [Disk].
func (os OS) Paths() Paths { return Paths{os == Windows} }

// ToSlash writes a path with forward slashes.
func (p Paths) ToSlash(name string) string {
	if !p.windows {
		return name
	}
	return strings.ReplaceAll(name, `\`, "/")
}

// FromSlash writes a path with the system's separator.
func (p Paths) FromSlash(name string) string {
	if !p.windows {
		return name
	}
	return strings.ReplaceAll(name, "/", `\`)
}

// Volume returns the drive or network share that a Windows path starts with, or "".
func (p Paths) Volume(name string) string {
	switch slashed := p.ToSlash(name); {
	case !p.windows:
	case len(name) > 1 && name[1] == ':':
		return name[:2]
	case strings.HasPrefix(slashed, "//"):
		if parts := strings.SplitN(slashed[2:], "/", 3); len(parts) > 1 && parts[0] != "" {
			return name[:len("//"+parts[0]+"/"+parts[1])]
		}
	}
	return ""
}

// apply runs a function of package path on what follows the volume.
func (p Paths) apply(f func(string) string, name string) string {
	volume := p.Volume(name)
	rest := p.ToSlash(name[len(volume):])
	if len(volume) > len("C:") && rest == "" {
		rest = "/"
	}
	return p.FromSlash(volume + f(rest))
}

// Clean returns the shortest spelling of a path.
func (p Paths) Clean(name string) string { return p.apply(path.Clean, name) }

// Dir returns the folder that holds a path.
func (p Paths) Dir(name string) string { return p.apply(path.Dir, name) }

// Base returns a path's last name.
func (p Paths) Base(name string) string { return path.Base(p.ToSlash(name[len(p.Volume(name)):])) }

// Ext returns the suffix of a path's last name, from its last dot.
func (p Paths) Ext(name string) string { return path.Ext(p.ToSlash(name)) }

// Join joins the names that are not empty into a clean path.
func (p Paths) Join(names ...string) string {
	first := slices.IndexFunc(names, func(name string) bool { return name != "" })
	if first < 0 {
		return ""
	}
	volume := p.Volume(names[first])
	rest := strings.Join(names[first:], "/")[len(volume):]
	return p.FromSlash(volume + path.Clean(p.ToSlash(cmp.Or(rest, "/"))))
}

// IsAbs reports whether a path means the same from every folder.
func (p Paths) IsAbs(name string) bool {
	volume := p.Volume(name)
	return len(volume) > len("C:") || strings.HasPrefix(p.ToSlash(name[len(volume):]), "/") && (!p.windows || volume != "")
}

// IsLocal reports whether a relative path stays under the folder that it starts from.
func (p Paths) IsLocal(name string) bool {
	clean := path.Clean(p.ToSlash(name))
	return name != "" && p.Volume(name) == "" && clean[0] != '/' && clean != ".." && !strings.HasPrefix(clean, "../")
}

// Below returns a path from a folder, which is "." for the folder itself, and whether it lies there. Both must be clean.
func (p Paths) Below(name, dir string) (relative string, ok bool) {
	separator := p.FromSlash("/")
	rest, ok := strings.CutPrefix(name, strings.TrimSuffix(dir, separator))
	if rest == "" || rest == separator {
		return ".", ok
	}
	relative, separated := strings.CutPrefix(rest, separator)
	return relative, ok && separated
}

// Within reports whether a path is dir or lies under it. Both must be clean.
func (p Paths) Within(name, dir string) bool {
	_, ok := p.Below(name, dir)
	return ok
}
