package tidy

import (
	"path"
	"slices"
	"strings"

	"settings-ls/analysis/lazy"
	"settings-ls/analysis/permission"
	"settings-ls/analysis/script"
	"settings-ls/analysis/shell"
	"settings-ls/schema"
)

// maxInlineScript is the length above which code in an argument is not typed twice.
const maxInlineScript = 100

var (
	// temporaryPath captures what follows a system's folder for temporary files.
	temporaryPath = lazy.Compile(`(?:(?:^|[\s"'=:<>@])/+(?:(?:private/)?(?:tmp|var/tmp|var/folders/[^/\s]+/[^/\s]+/T)|dev/shm)|\$\{?TMPDIR\}?|(?i:AppData[/\\]+Local[/\\]+Temp))[/\\]+([^\s"';|&)]+)`)
	// generatedName finds the names that mktemp, test runners, clocks and counters make.
	generatedName = lazy.Compile(`[/\\]tmp(?:\.[A-Za-z0-9]{6}|[a-z_]*\d\w{3})|/var/folders/.*/T/[^*]|pytest-\d|\d{6}|\d{4}-\d\d-\d\d|[0-9a-f]{8}-[0-9a-f]{4}-`)
	nameParts     = lazy.Compile(`[A-Za-z0-9]{6,}`)
	processFolder = lazy.Compile(`(?:^|[\s"'<])/+proc/\d{3,}(?:[/\s]|$)`)
	processIDs    = lazy.Compile(`^\d{3,}(?:,\d+)*$`)
	revision      = lazy.Compile(`(?:^|\.\.)([0-9a-f]{7,40})(?:$|[~^:]|\.\.)`)
	containerID   = lazy.Compile(`^(?:[0-9a-f]{12}|[0-9a-f]{64})$`)
	runID         = lazy.Compile(`^(?:--job=)?\d{8,}$`)
	lineRange     = lazy.Compile(`^\d{2,},\d{2,}[pd]$`)
	messageFlag   = lazy.Compile(`^(?:-[a-z]*m|--message|--title|--body|--notes)(?:$|=)`)
)

// oneOffSign says what ties an allow rule to one moment. It returns "" if nothing surely does.
func oneOffSign(rule *permission.Pattern) string {
	if rule.Kind != permission.Command && rule.Kind != permission.Path {
		return ""
	}
	text := strings.TrimSuffix(rule.Specifier, ":*")
	switch {
	case hasTemporaryPath(text):
		return "it names a temporary path"
	case strings.Contains(text, "/proc/") && processFolder.In(text):
		return "it names a process ID"
	case rule.Kind == permission.Path:
		return ""
	case strings.Contains(text, "\n") && rule.Form == permission.Exact, strings.Count(text, "\n") > 1 && !strings.HasSuffix(text, "*"):
		if strings.HasPrefix(text, "git commit ") {
			return "it holds a commit message"
		}
		return "it spells out several lines"
	}
	commands := shell.Parse(text).Commands
	if rule.Form == permission.Exact && len(commands) == 1 && commands[0].Assignments > 0 && commands[0].Assignments == len(commands[0].Words) {
		return "it only sets a variable, as one line of a longer command"
	}
	for _, command := range commands {
		var words []string
		for _, word := range command.Words[command.Assignments:] {
			words = append(words, word.Value)
		}
		if sign := commandSign(shell.Unwrapped(words, func(word string) string { return word }), rule.Form == permission.Wildcard); sign != "" {
			return sign
		}
	}
	return ""
}

// commandSign is oneOffSign for one simple command. If wild is set, a star in its words stands for any text.
func commandSign(words []string, wild bool) string {
	if len(words) == 0 {
		return ""
	}
	name, arguments := shell.ProgramName(words[0]), words[1:]
	isFixed := func(word string) bool { return !wild || !strings.Contains(word, "*") }
	has := func(test func(string) bool) bool { return slices.ContainsFunc(arguments, test) }
	script := scriptOf(name, words)
	switch {
	case namesProcess(name, arguments):
		return "it names a process ID"
	case isFixed(script) && strings.Contains(path.Base(script), ".") && isTemporary(script):
		return "it runs a script in a temporary folder"
	case (name == "git" || name == "gh") && isFixed(messageIn(arguments)) && strings.Contains(strings.TrimSpace(messageIn(arguments)), " "):
		if slices.Contains(arguments, "commit") {
			return "it holds a commit message"
		}
		return "it holds a message"
	case name == "git" && has(isCommitHash):
		return "it names a commit by its hash"
	case (name == "docker" || name == "podman") && has(containerID.In):
		return "it names a container or image by its ID"
	case name == "gh" && has(func(word string) bool { return word == "run" }) && has(runID.In):
		return "it names one run of a workflow"
	case name == "sed" && has(lineRange.In):
		return "it names lines by their numbers"
	}
	if code := inlineCode(name, arguments); len(code) > maxInlineScript && isFixed(code[len(code)-1:]) {
		return "it spells out a script"
	}
	return ""
}

// processFlags gives, for each program that takes process IDs, the flags that one follows; "" if it is an operand.
var processFlags = map[string]schema.Words{
	"kill": "", "wait": "", "renice": "", "jstack": "", "jmap": "", "jcmd": "", "pstree": "", "pwdx": "", "pmap": "",
	"ps": "-p -fp -q --pid --ppid", "lsof": "-p", "strace": "-p", "gdb": "-p", "lldb": "-p", "top": "-p -pid", "pkill": "-P", "pgrep": "-P", "py-spy": "-p --pid",
	"taskkill": "/PID //PID /pid //pid", "Stop-Process": "-Id", "Get-Process": "-Id",
}

func namesProcess(name string, arguments []string) bool {
	flags, takesIDs := processFlags[name]
	for i, word := range arguments {
		if takesIDs && (flags == "" || i > 0 && flags.Has(arguments[i-1])) && processIDs.In(word) {
			return true
		}
	}
	return false
}

// scriptOf returns the file that a command runs: what its interpreter is given, or else the program itself.
func scriptOf(name string, words []string) string {
	if starts := schema.ProgramNamed(name).Starts; len(words) > 1 && starts != nil && starts.TakesFile {
		return words[1]
	}
	return words[0]
}

// inlineCode returns the code that an interpreter is given in an argument, or "".
func inlineCode(name string, arguments []string) string {
	if known := schema.ProgramNamed(name); known.Interpreter && known.Starts != nil {
		for i, word := range arguments[:max(len(arguments)-1, 0)] {
			if len(word) == 2 && word[0] == '-' && strings.Contains(known.Starts.Inline, word[1:]) {
				return arguments[i+1]
			}
		}
	}
	return ""
}

// messageIn returns the text after the first flag such as -m, or "".
func messageIn(arguments []string) string {
	for i, word := range arguments {
		if strings.HasPrefix(word, "-") && messageFlag.In(word) {
			if _, message, joined := strings.Cut(word, "="); joined {
				return message
			} else if i+1 < len(arguments) && !strings.Contains(arguments[i+1], "$") { // a computed message serves again
				return arguments[i+1]
			}
		}
	}
	return ""
}

// isCommitHash wants both digits and letters, since "defaced" and 20240101 may be branches.
func isCommitHash(word string) bool {
	if !strings.ContainsAny(word, "0123456789") {
		return false
	}
	match := revision().FindStringSubmatch(word)
	return match != nil && strings.ContainsAny(match[1], "0123456789") && strings.ContainsAny(match[1], "abcdef")
}

// mayBeTemporary spares most texts the search for a temporary path.
func mayBeTemporary(text string) bool {
	return script.ContainsAny(text, "tmp", "TMP", "emp", "/T/", "/shm/")
}

func isTemporary(file string) bool { return mayBeTemporary(file) && temporaryPath.In(file) }

// hasTemporaryPath finds a temporary file whose name was made up for one use. /tmp/app.log may be there every day.
func hasTemporaryPath(text string) bool {
	return mayBeTemporary(text) && slices.ContainsFunc(temporaryPath().FindAllStringSubmatch(text, -1), func(match []string) bool {
		return generatedName.In(match[0]) || slices.ContainsFunc(nameParts().FindAllString(match[1], -1), looksRandom)
	})
}

// looksRandom reports whether a name changes between digits, capitals and small letters more often than words do.
func looksRandom(name string) bool {
	changes, digitRuns := 0, 0
	for i := 1; i < len(name); i++ {
		switch was, is := classOf(name[i-1]), classOf(name[i]); {
		case was == is, was == 'A' && is == 'a':
		case is == '0':
			digitRuns++
			fallthrough
		default:
			changes++
		}
	}
	return changes >= 3 && (digitRuns > 1 || changes*2 >= len(name))
}

func classOf(c byte) byte {
	switch {
	case c <= '9':
		return '0'
	case c <= 'Z':
		return 'A'
	}
	return 'a'
}
