package target

import (
	"path"
	"slices"
	"strings"
)

// ToSlash writes a path with forward slashes.
func (os OS) ToSlash(name string) string {
	if os != Windows {
		return name
	}
	return strings.ReplaceAll(name, `\`, "/")
}

// FromSlash writes a path with the system's separator.
func (os OS) FromSlash(name string) string {
	if os != Windows {
		return name
	}
	return strings.ReplaceAll(name, "/", `\`)
}

// Volume returns the drive or network share that a Windows path starts with, or "".
func (os OS) Volume(name string) string {
	switch slashed := os.ToSlash(name); {
	case os != Windows:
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
func (os OS) apply(f func(string) string, name string) string {
	volume := os.Volume(name)
	rest := os.ToSlash(name[len(volume):])
	if len(volume) > len("C:") && rest == "" {
		rest = "/"
	}
	return os.FromSlash(volume + f(rest))
}

// Clean returns the shortest spelling of a path.
func (os OS) Clean(name string) string { return os.apply(path.Clean, name) }

// Dir returns the folder that holds a path.
func (os OS) Dir(name string) string { return os.apply(path.Dir, name) }

// Base returns a path's last name.
func (os OS) Base(name string) string { return path.Base(os.ToSlash(name[len(os.Volume(name)):])) }

// Ext returns the suffix of a path's last name, from its last dot.
func (os OS) Ext(name string) string { return path.Ext(os.ToSlash(name)) }

// Join joins the names that are not empty into a clean path.
func (os OS) Join(names ...string) string {
	if os != Windows {
		return path.Join(names...)
	}
	if names = slices.DeleteFunc(slices.Clone(names), func(name string) bool { return name == "" }); len(names) == 0 {
		return ""
	}
	volume := os.Volume(names[0])
	names[0] = names[0][len(volume):]
	if volume != "" && names[0] == "" {
		names[0] = "/"
	}
	return os.FromSlash(volume + path.Clean(os.ToSlash(strings.Join(names, "/"))))
}

// IsAbs reports whether a path means the same from every folder.
func (os OS) IsAbs(name string) bool {
	volume := os.Volume(name)
	return len(volume) > len("C:") || strings.HasPrefix(os.ToSlash(name[len(volume):]), "/") && (os != Windows || volume != "")
}

// IsLocal reports whether a relative path stays under the folder that it starts from.
func (os OS) IsLocal(name string) bool {
	clean := path.Clean(os.ToSlash(name))
	return name != "" && os.Volume(name) == "" && clean[0] != '/' && clean != ".." && !strings.HasPrefix(clean, "../")
}

// Below returns a path from a folder, which is "." for the folder itself, and whether it lies there. Both must be clean.
func (os OS) Below(name, dir string) (relative string, ok bool) {
	separator := os.FromSlash("/")
	rest, ok := strings.CutPrefix(name, strings.TrimSuffix(dir, separator))
	if rest == "" || rest == separator {
		return ".", ok
	}
	relative, separated := strings.CutPrefix(rest, separator)
	return relative, ok && separated
}

// Within reports whether a path is dir or lies under it. Both must be clean.
func (os OS) Within(name, dir string) bool {
	_, ok := os.Below(name, dir)
	return ok
}
