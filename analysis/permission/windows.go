package permission

import (
	"slices"
	"strings"

	"settings-ls/analysis/lazy"
	"settings-ls/analysis/target"
)

// On returns the pattern as a system reads it. [Parse] gives the reading of Linux and macOS.
func (p *Pattern) On(os target.OS) *Pattern {
	if p.alternate != nil && p.onWindows != (os == target.Windows) {
		return p.alternate
	}
	return p
}

// Elsewhere returns a rule that is dead on this system as another reads it, if it works there, and otherwise nil.
func (r *Rule) Elsewhere() *Rule {
	if r.alternate == nil || !r.Dead() || r.alternate.Dead() {
		return nil
	}
	other := *r
	other.Pattern = Parse(ruleFor(r.Name, escapeSpecifier(r.alternate.Specifier)), r.List)
	other.alternate = nil
	return &other
}

// WorksOn reports whether a system can match the rule to a file of its own. On Windows, //data/** would need a server named data.
func (p *Pattern) WorksOn(os target.OS) bool {
	p = p.On(os)
	if os != target.Windows || p.Kind != Path || p.Root != FileSystemRoot || p.Dead() || p.onWindows {
		return !p.Dead()
	}
	first := p.segments[0]
	return first == anyDepth || len(first.glob.fill("")) <= 1
}

// HasWindowsSpelling reports whether Windows reads a path rule in its own way.
func (p *Pattern) HasWindowsSpelling() bool { return p.alternate != nil }

// compileForWindows adds the reading of a path that starts with a drive, "~\" or a backslash,
// in which every backslash is a separator. Anywhere else it is an escape (windows/forms/deny).
func (p *Pattern) compileForWindows(list List) {
	text := p.Specifier
	onDrive := hasDrive(text) && strings.IndexAny(text[2:], `/\`) == 0
	rooted := strings.HasPrefix(text, `\`) && strings.IndexAny(text[1:], "!#") != 0
	if !onDrive && !rooted && !strings.HasPrefix(text, `~\`) {
		return
	}
	p.alternate = &Pattern{Text: p.Text, Name: p.Name, Tool: p.Tool, Specifier: posixSpecifier(text), hash: p.hash, alternate: p, onWindows: true}
	if p.alternate.Problem = p.alternate.compilePath(list, strings.ToLower); onDrive && strings.Trim(text[2:], `/\`) == "" {
		p.alternate.Problem = EmptyPath
	}
	p.alternate.terms = p.alternate.indexTerms(true)
}

// PosixPath writes a Windows path as it stands in a rule's parentheses, with C:\a as //c/a.
func PosixPath(windows string) string { return escapeSpecifier(posixSpecifier(windows)) }

func posixSpecifier(windows string) string {
	text := strings.ReplaceAll(windows, `\`, "/")
	if drive := strings.TrimLeft(text, "/"); hasDrive(drive) && !strings.HasPrefix(windows, `\`) {
		return "//" + strings.ToLower(drive[:1]) + drive[2:]
	}
	return text
}

func escapeSpecifier(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, "(", `\(`), ")", `\)`)
}

func isLetter(c byte) bool { return 'a' <= c|' ' && c|' ' <= 'z' }

func hasDrive(path string) bool { return len(path) > 1 && path[1] == ':' && isLetter(path[0]) }

func (p *Policy) onWindows() bool { return p.OS == target.Windows }

// fromGitBash turns /c/a into c:/a, on Windows.
func (p *Policy) fromGitBash(path string) string {
	if p.onWindows() && len(path) > 1 && path[0] == '/' && isLetter(path[1]) && (len(path) == 2 || path[2] == '/') {
		return path[1:2] + ":/" + strings.TrimPrefix(path[2:], "/")
	}
	return path
}

// onDrive resolves a path that starts with a drive letter. Without a slash after
// the colon, it starts from the current folder if that is on the same drive.
func onDrive(from, path string) string {
	paths, drive := target.Windows.Paths(), strings.ToUpper(path[:2])
	if !paths.IsAbs(path) && strings.HasPrefix(from, drive) {
		return paths.Join(from, path[2:])
	}
	return paths.Join(drive, path[2:])
}

// withDrive puts a path that has none on the start folder's drive.
func (p *Policy) withDrive(path string) string {
	if paths := p.OS.Paths(); paths.Volume(path) == "" && path != "" {
		return paths.Volume(p.Dir) + path
	}
	return path
}

// asWindowsOpens returns the file that a path stands for on Windows: on a drive, and without
// the prefix \\?\, a stream's name, or dots and spaces at the end of a name (windows/spellings).
func (p *Policy) asWindowsOpens(path string) string {
	paths := p.OS.Paths()
	if len(path) > 4 && (path[:4] == `\\?\` || path[:4] == `\\.\`) && hasDrive(path[4:]) {
		path = onDrive("", path[4:])
	}
	path = p.withDrive(path)
	volume := paths.Volume(path)
	names := strings.Split(path[len(volume):], `\`)
	for i, name := range names {
		name, _, _ = strings.Cut(name, ":")
		names[i] = strings.TrimRight(name, ". ")
	}
	return paths.Clean(volume + strings.Join(names, `\`))
}

// isRemote reports whether a path is on a network share, or has a device's prefix.
func (p *Policy) isRemote(path string) bool { return len(p.OS.Paths().Volume(path)) > len("C:") }

// mayReachNetwork is isRemote, but for the share that the session starts on, which has not been measured.
func (j *judge) mayReachNetwork(path string) bool {
	return j.isRemote(path) && (!j.inWorkingDir(path) || !j.perhaps(UnsureShare))
}

// ambiguousName returns a name in the path that Windows could take for another, or "".
// Those that need no colon are guarded on every system (path/odd-names/default).
func (p *Policy) ambiguousName(path string) string {
	paths := p.OS.Paths()
	names := strings.Split(paths.ToSlash(path[len(paths.Volume(path)):]), "/")
	at := slices.IndexFunc(names, func(name string) bool {
		return strings.ContainsAny(name, "~. ") && oddName.In(name) || p.onWindows() && strings.Contains(name, ":")
	})
	if at < 0 {
		return ""
	}
	return names[at]
}

var (
	// oddName is a short name, a device, or a name that ends in a dot or space.
	oddName = lazy.Compile(`(?i)~\d|[. ]$|\.(aux|con|nul|prn|(com|lpt)[1-9])$`)
	// shareInText is what Claude Code takes for a network path in a command (windows/bash/more).
	shareInText = lazy.Compile(`(?i)(^|[^:])//|\\\\[^\s\\/]|@SSL@\d|DavWWWRoot`)
)

// namesShare reports whether the text of a command, or of one of its paths, could name a network share.
func (p *Policy) namesShare(text string) bool { return p.onWindows() && shareInText.In(text) }

// programOf returns the program that a word names, as ask and deny rules see it on every system.
func programOf(word string) string {
	name := word[strings.LastIndexAny(strings.TrimRight(word, `/\`), `/\`)+1:]
	if stem := len(name) - len(".exe"); stem > 0 && strings.EqualFold(name[stem:], ".exe") {
		return name[:stem]
	}
	return name
}
