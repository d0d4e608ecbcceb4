package target

import (
	"runtime"
	"strings"
)

// Host is the system that settings-ls runs on.
const Host = OS(runtime.GOOS)

// Disk is the syntax of the files that settings-ls reads and names, whichever system it answers for.
var Disk = Paths{Host == Windows}

// ParseOS reads a system's name as users write it.
func ParseOS(name string) (OS, bool) {
	os, ok := map[string]OS{"linux": Linux, "macos": MacOS, "windows": Windows}[name]
	return os, ok
}

// ManagedDir returns the system's own folder of managed settings.
func (os OS) ManagedDir() string {
	switch os {
	case MacOS:
		return "/Library/Application Support/ClaudeCode"
	case Windows:
		return `C:\Program Files\ClaudeCode`
	}
	return "/etc/claude-code"
}

// FromDisk returns the path under which the system sees one of the host's files. Between Windows
// and the others, C:\ is /, C:\Users holds the home folders, D:\ is /mnt/d and \\a\b is /mnt/unc/a/b.
func (os OS) FromDisk(path string) string {
	path = translate(path, Host, os)
	if drive := os.Paths().Volume(path); len(drive) == len("C:") {
		return strings.ToUpper(drive) + path[len(drive):]
	}
	return path
}

// ToDisk is the inverse of FromDisk.
func (os OS) ToDisk(path string) string { return translate(path, os, Host) }

const (
	mounts = "/mnt/"
	shares = "unc"
)

// translate rewrites a clean path. One that is not absolute only has its separators changed.
func translate(path string, from, to OS) string {
	switch {
	case from.Paths() == to.Paths() || path == "":
		return path
	case from == Windows:
		return fromWindows(path, to)
	}
	return toWindows(path, from)
}

func fromWindows(path string, to OS) string {
	paths := Windows.Paths()
	volume, rest := strings.ToLower(paths.Volume(path)), paths.ToSlash(path)
	switch {
	case len(volume) > len("c:"):
		rest = mounts + shares + rest[1:]
	case volume == "" || volume == "c:":
		rest = replaceTop(rest[len(volume):], "Users", homesOn(to))
	default:
		rest = mounts + volume[:1] + rest[len(volume):]
	}
	return to.Paths().Clean(rest)
}

func toWindows(path string, from OS) string {
	mounted, isMounted := strings.CutPrefix(path, mounts)
	switch name, rest, _ := strings.Cut(mounted, "/"); {
	case isMounted && name == shares && strings.Contains(rest, "/"):
		path = "//" + rest
	case isMounted && len(name) == 1 && name != "c" && 'a' <= name[0] && name[0] <= 'z':
		path = strings.ToUpper(name) + ":/" + rest
	case path[0] == '/':
		path = "C:" + replaceTop(path, homesOn(from), "Users")
	}
	return Windows.Paths().Clean(path)
}

func homesOn(os OS) string {
	if os == MacOS {
		return "Users"
	}
	return "home"
}

// replaceTop renames the folder that an absolute path starts with.
func replaceTop(path, old, name string) string {
	if top, _, _ := strings.Cut(strings.TrimPrefix(path, "/"), "/"); top == old && path[0] == '/' {
		return "/" + name + path[len("/"+old):]
	}
	return path
}
