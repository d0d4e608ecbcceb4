package hooks

import (
	"errors"
	"io/fs"
	"slices"
	"strings"

	"settings-ls/analysis/display"
	"settings-ls/analysis/git"
	"settings-ls/analysis/lazy"
	"settings-ls/analysis/lint"
	"settings-ls/analysis/script"
	"settings-ls/analysis/settings"
	"settings-ls/analysis/shell"
	"settings-ls/analysis/source"
	"settings-ls/analysis/target"
	"settings-ls/analysis/vfs"
)

var missingScript = &lint.Check{
	ID:       "missing-script",
	Severity: lint.Warning,
	Kinds:    settings.HookKinds,
	Summary:  "A hook, status line or helper runs a script that does not exist.",
	Why: "A hook that cannot start blocks nothing, so a missing `PreToolUse` script leaves every call unchecked: that is an error. Python is the " +
		"opposite trap: it reports a missing file with status 2, which blocks every call. The finding is only an info where the file may well " +
		"exist when it matters: build output, a submodule, a template, a teammate's home folder, or another project. A command that tests for its script first is left alone.",
	Bad:  guardExample(quotedProjectDir + "/.claude/hooks/gaurd.sh"),
	Good: guardExample(quotedProjectDir + "/.claude/hooks/guard.sh"),
	Run:  checkMissingScripts,
}

var scriptCannotRun = &lint.Check{
	ID:       "script-cannot-run",
	Severity: lint.Warning,
	Kinds:    settings.HookKinds,
	Summary:  "A command's script is not executable, is a folder, lacks a working `#!` line, or has Windows line ends.",
	Why: "The shell gives up with status 126 or 127, which blocks nothing; for a `PreToolUse` script that is an error. Run `chmod +x` and commit " +
		"the mode, or name the interpreter in the command. A carriage return after `#!/bin/sh` becomes part of the interpreter's name. " +
		"On Windows the mode does not matter, but `args` starts only real programs, and Git Bash does not run a `.ps1` file.",
	Bad:  pythonGuardExample(quotedProjectDir + "/guard.py"),
	Good: pythonGuardExample("python3 " + quotedProjectDir + "/guard.py"),
	Run:  checkScriptsCanRun,
}

var relativeScript = &lint.Check{
	ID:       "relative-script",
	Severity: lint.Warning,
	Kinds:    settings.HookKinds,
	Summary:  "A command names its script by a relative path.",
	Why: "Commands run in the session's current folder, which follows Claude's `cd`. From a subfolder the script is not found, and a guard hook " +
		"stops guarding without a word. Start the path with `\"$CLAUDE_PROJECT_DIR\"`, or with `~` for a script of your own. " +
		"In a project it is only an info where the failure neither lets a call through nor blocks one, as with a formatter, a hook that only advises or the status line.",
	Bad:  guardExample(".claude/hooks/guard.sh"),
	Good: guardExample(quotedProjectDir + "/.claude/hooks/guard.sh"),
	Run:  checkRelativeScripts,
}

// A scriptFile is a script whose path is known, as the disk has it.
type scriptFile struct {
	shell.Script
	command *settings.Command
	path    string
	info    fs.FileInfo // nil if there is no such file
	text    string      // empty unless the file is small
}

func (f scriptFile) isRead() bool { return f.text != "" || f.info != nil && f.info.Size() == 0 }

func scriptFilesOf(p *lint.Pass) (files []scriptFile) {
	known := map[string]scriptFile{}
	for c, call := range scriptsOf(p) {
		path := p.Snapshot.ScriptPath(c, call)
		if path == "" || strings.ContainsFunc(call.Text, func(c rune) bool { return c == '\\' || c < ' ' }) || !onThisMachine(p, path) {
			continue
		}
		file, ok := known[path]
		if !ok {
			info, err := vfs.Stat(p.Snapshot.FS, path)
			switch {
			case err == nil && info.Size() <= script.MaxSize:
				file.text, _ = p.Snapshot.FS.ReadFile(path) // what cannot be read is not judged
				fallthrough
			case err == nil:
				file.info = info
			case !errors.Is(err, fs.ErrNotExist):
				continue
			}
			known[path] = file
		}
		file.Script, file.command, file.path = call, c, path
		files = append(files, file)
	}
	return files
}

// onThisMachine reports whether the disk here says anything about a path. It
// does not for a file that is checked away from where it will be installed,
// nor for the programs that a shared file expects on other people's machines, or another system has.
func onThisMachine(p *lint.Pass, path string) bool {
	s := p.Snapshot
	if _, named := s.As[p.Document.Path]; named && !p.Document.Layer.InRepository() {
		return false
	}
	return target.Disk.Within(path, s.Dir) || !s.Isolated && (p.Document.Layer != settings.Project && !s.Foreign() || target.Disk.Within(path, s.Home))
}

// certainty caps the severity of a finding about a script that can differ between projects or people.
func (f scriptFile) certainty(p *lint.Pass) lint.Severity {
	inProject := f.Variable == settings.ProjectDirVariable || isRelative(f.Script) || target.Disk.Within(f.path, p.Snapshot.Dir) && p.Document.Layer.InRepository()
	if inProject && !p.Document.Layer.InRepository() || !inProject && p.Document.Layer == settings.Project {
		return lint.Info
	}
	return lint.Error
}

func isRelative(script shell.Script) bool {
	return script.Variable == "PWD" || script.Variable == "" && script.Exact && script.Text != "" &&
		!strings.ContainsAny(script.Text[:1], `/~$%"'`) && !strings.ContainsAny(script.Text, `:\`)
}

// scriptFailure is failureOf for a script that is not found, whose interpreter chooses the status.
func scriptFailure(c *settings.Command, script shell.Script) (string, lint.Severity) {
	consequence, severity := failureOf(c)
	switch {
	case failsWithTwo(script):
		return statusTwoOf(c)
	case isGuard(c) && lint.IsOneOf(script.Interpreter, "sh dash . uv"): // the status differs between systems (hook/outcome/sh-missing)
		consequence = "the hook fails and checks nothing"
	}
	return consequence, severity
}

func failsWithTwo(script shell.Script) bool {
	return script.Last && (script.Interpreter == "python" || script.Interpreter == "perl")
}

func checkMissingScripts(p *lint.Pass) {
	for _, f := range lint.Memo(p, scriptFilesOf) {
		if f.info != nil || f.Optional || mayBeCompleted(p.Snapshot.OS, f) || programHasArguments(f.command) {
			continue
		}
		consequence, severity := scriptFailure(f.command, f.Script)
		if slices.ContainsFunc(strings.Split(f.Text, "/"), isGeneratedFolder) || isTemplate(p) || isInAbsentSubmodule(p, f.path) || severity < lint.Error && isNamedEarlier(p, f) {
			severity = lint.Info
		}
		d := lint.Diagnostic{Span: f.command.SpanOf(f.Script), Severity: min(severity, f.certainty(p)), Broken: true}
		remedy := "create it or correct the path"
		besideFile := target.Disk.Join(target.Disk.Dir(p.Document.Path), f.Text)
		if _, err := vfs.Stat(p.Snapshot.FS, besideFile); err == nil && isRelative(f.Script) {
			remedy = "a relative path starts from the current folder, not from this file"
			d.Fixes = anchorFix(p, f.command, f.Script, besideFile)
		} else if name := similarFile(p.Snapshot.Env, f.path); name != "" {
			remedy = "did you mean " + display.Code(name) + "?"
			node, old := f.command.NodeOf(f.Script), target.Disk.Base(f.path)
			if at := strings.LastIndex(node.Text[:f.End], old); at >= f.Start && isPlainPath(name) {
				d.Fixes = lint.UnsafeFix("Change to "+name, rewrite(node, at, at+len(old), name))
			}
		}
		d.Consequence, d.Remedy = display.Code(lint.ShortPath(p, f.path))+" does not exist, so "+consequence, remedy
		p.Report(d)
	}
}

// mayBeCompleted reports whether the interpreter or Windows could add a suffix and find the file.
func mayBeCompleted(os target.OS, f scriptFile) bool {
	return target.Disk.Ext(f.path) == "" && (f.Interpreter == "node" || f.Interpreter == "tsx" || os == target.Windows)
}

func isGeneratedFolder(name string) bool {
	return lint.IsOneOf(name, "node_modules .venv venv vendor dist build target out")
}

// isTemplate reports whether the project is a folder of its checkout that is there to be copied, and completed, elsewhere.
func isTemplate(p *lint.Pass) bool {
	below := strings.TrimPrefix(p.Snapshot.Dir, git.Root(p.Snapshot.FS, p.Snapshot.Dir))
	return script.ContainsAny(strings.ToLower(below), "template", "example", "scaffold", "skeleton", "fixture")
}

// isNamedEarlier reports whether another skill or agent runs the same script, and so has the finding that speaks for all.
func isNamedEarlier(p *lint.Pass, f scriptFile) bool {
	if !p.Document.Kind.Markdown {
		return false
	}
	neighbours := p.Snapshot.Neighbours()
	i := slices.IndexFunc(neighbours, func(d *settings.Document) bool {
		return d.Kind.Markdown && len(d.Hooks) > 0 && d.Layer == p.Document.Layer && strings.Contains(d.File.Text, f.Text)
	})
	return i >= 0 && neighbours[i].Path != p.Document.Path
}

// isInAbsentSubmodule reports whether a path leads into a submodule that is not checked out.
func isInAbsentSubmodule(p *lint.Pass, path string) bool {
	modules, _ := p.Snapshot.FS.ReadFile(target.Disk.Join(p.Snapshot.Dir, ".gitmodules")) // most projects have none
	for dir := target.Disk.Dir(path); modules != "" && len(dir) > len(p.Snapshot.Dir); dir = target.Disk.Dir(dir) {
		if entries, err := p.Snapshot.FS.ReadDir(dir); err == nil {
			return len(entries) == 0
		}
	}
	return false
}

// similarFile returns the name of the one file beside a missing one that was probably meant.
func similarFile(env settings.Env, path string) string {
	entries, _ := env.FS.ReadDir(target.Disk.Dir(path))
	missing := target.Disk.Base(path)
	var names, longer []string
	for _, entry := range entries {
		names = append(names, entry.Name())
		if strings.HasPrefix(entry.Name(), strings.TrimSuffix(missing, target.Disk.Ext(missing))) {
			longer = append(longer, entry.Name())
		}
	}
	name := lint.Closest(missing, names)
	if name == "" && len(longer) == 1 {
		name = longer[0]
	}
	if name == missing { // a link that leads nowhere
		return ""
	}
	return name
}

// isPlainPath reports whether a path needs no quotes in a shell.
func isPlainPath(path string) bool {
	return !strings.ContainsFunc(path, func(c rune) bool { return c <= ' ' || strings.ContainsRune("\"'`$\\&;|<>()*?[{#", c) })
}

// anchorFix rewrites a script's path so that it leads to meant from any folder.
func anchorFix(p *lint.Pass, c *settings.Command, script shell.Script, meant string) []lint.Fix {
	path := lint.ShortPath(p, meant)
	// A file that serves every project must not run whichever one's script.
	if !p.Document.Layer.InRepository() {
		path = display.SettingsPath(target.Disk, "", p.Snapshot.Home, meant)
	}
	switch inHome := strings.HasPrefix(path, "~/"); {
	case !isPlainPath(path), inHome && c.Args != nil, !inHome && isHelper(c):
		return nil
	case inHome, target.Disk.IsAbs(path):
	case c.Args != nil:
		path = "${" + settings.ProjectDirVariable + "}/" + path
	case script.Start > 0 && isInsideDoubleQuotes(c.Node.Text[:script.Start]):
		return nil
	default:
		path = quotedProjectDir + "/" + path
	}
	return lint.UnsafeFix("Change to "+path, rewrite(c.NodeOf(script), script.Start, script.End, path))
}

func isInsideDoubleQuotes(before string) bool { return strings.Count(before, `"`)%2 == 1 }

// isHelper reports whether a command supplies credentials, and so runs without a hook's variables.
func isHelper(c *settings.Command) bool { return c.Node.Parent.Parent == nil }

// endsLinesInCode matches a carriage return that becomes part of a shell's keyword or exit status.
var endsLinesInCode = lazy.Compile(`(?m)^[ \t]*(fi|done|esac|\}|exit \d+)\r$`)

func checkScriptsCanRun(p *lint.Pass) {
	for _, f := range lint.Memo(p, scriptFilesOf) {
		if f.info == nil {
			continue
		}
		var fault, remedy string
		consequence, severity := failureOf(f.command)
		text, encoding := source.Decode(f.text)
		switch first, _, _ := strings.Cut(f.text, "\n"); {
		case f.Interpreter != "" && encoding > source.UTF8WithBOM && recentScript([...]string{f.path, f.Interpreter, text}) != nil: // PowerShell does read these
			fault, remedy = "is saved as "+encoding.String(), "save it as plain UTF-8"
			consequence, severity = "its interpreter cannot read it", lint.Warning
		case lint.IsAmong(f.Interpreter, "sh", "bash", "dash", "zsh") && p.Snapshot.OS != target.Windows && strings.Contains(text, "\r") && endsLinesInCode.In(text):
			fault, remedy = "has Windows line ends", "save it with LF line ends"
			consequence, severity = "the shell misreads its keywords and statuses, and often ends with exit code 2, which blocks", lint.Warning
		case f.Interpreter != "":
			continue
		case f.info.IsDir():
			fault, remedy = "is a folder", "name a file in it"
		case p.Snapshot.OS == target.Windows:
			if fault, remedy = faultOnWindows(f); fault == "" {
				continue
			}
		case vfs.NotExecutable(f.info):
			fault, remedy = "is not executable", "run `chmod +x` on it and commit that, or put its interpreter, such as `bash`, in front"
		case strings.HasPrefix(first, "#!") && strings.HasSuffix(first, "\r"):
			fault, remedy = "has Windows line ends", "save it with LF line ends" // hook/script/exec-form
		case encoding != source.UTF8 && strings.HasPrefix(text, "#!"):
			fault, remedy = "is saved as "+encoding.String()+", which hides its `#!` line", "save it as plain UTF-8"
			consequence, severity = "`/bin/sh` reads it as its own code", lint.Warning
		case f.text != "" && !strings.HasPrefix(first, "#!") && slices.Contains([]string{".py", ".js", ".mjs", ".cjs", ".ts", ".rb", ".pl"}, target.Disk.Ext(f.path)):
			fault, remedy = "has no `#!` line", "add one, or put its interpreter in front"
			consequence, severity = "the shell reads it as its own code and fails, often with exit code 2, which blocks", lint.Warning // hook/outcome/no-shebang
		default:
			continue
		}
		p.Report(lint.Diagnostic{
			Span: f.command.SpanOf(f.Script), Severity: min(severity, f.certainty(p)),
			Consequence: display.Code(lint.ShortPath(p, f.path)) + " " + fault + ", so " + consequence,
			Remedy:      remedy,
		})
	}
}

func checkRelativeScripts(p *lint.Pass) {
	for c, script := range scriptsOf(p) {
		if !isRelative(script) || script.Moved || programHasArguments(c) || isHelper(c) && p.Document.Layer.InRepository() {
			continue
		}
		consequence, _ := scriptFailure(c, script)
		d := lint.Diagnostic{Span: c.SpanOf(script)}
		blocksAll := failsClosed(c) || canBlock(c) && failsWithTwo(script)
		switch {
		case p.Document.Layer.InRepository():
			if settings.SwitchedOn(p.Snapshot.Variable("CLAUDE_BASH_MAINTAIN_PROJECT_WORKING_DIR").Str()) {
				continue
			}
			if script.Optional {
				consequence = "the script is skipped"
			}
			d.Consequence, d.Remedy = "this path is not found once Claude has run `cd`, so "+consequence, "start it with "+display.Code(quotedProjectDir+"/")
			d.Fixes = anchorFix(p, c, script, target.Disk.Join(p.Snapshot.Dir, script.Text))
			if (!isGuard(c) || onlyAdvises(codeOf(p, c.Hook.Handler))) && !blocksAll && !p.Document.InPlugin() {
				d.Severity = lint.Info // it works from the top, and elsewhere fails in plain sight and at little cost
			}
		case script.Optional:
			continue // it runs a script of whichever project has one
		default:
			d.Consequence, d.Remedy = "this path starts from the current folder of whichever project is open, and where it is not found "+consequence, "write it in full"
		}
		if script.Optional {
			d.Severity, d.Fixes = lint.Info, nil // its test would need the same change
		}
		p.Report(d)
	}
}

// onlyAdvises reports whether a hook's code gives Claude a note, and shows no way to refuse.
func onlyAdvises(code string) bool {
	return strings.Contains(code, "additionalContext") && !strings.Contains(code, "ecision") && !mayRefuse(code) && !refusesWithOne(code)
}
