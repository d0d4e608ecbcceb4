package hooks

import (
	"slices"
	"strings"

	"settings-ls/analysis/display"
	"settings-ls/analysis/lint"
	"settings-ls/analysis/settings"
	"settings-ls/analysis/target"
)

var redirectToNul = &lint.Check{
	ID:       "redirect-to-nul",
	Severity: lint.Warning,
	Kinds:    settings.HookKinds,
	Summary:  "A command sends its output to `NUL`, which only cmd.exe discards.",
	Why: "Hooks and the status line run in a POSIX shell, on Windows in Git Bash. There `>NUL` writes a file of that name into the current " +
		"folder, and Windows makes it hard to delete. `/dev/null` works in Git Bash too.",
	Bad:  hookExample("Stop", "", `make fmt >NUL`),
	Good: hookExample("Stop", "", `make fmt >/dev/null`),
	Run:  checkNul,
}

func checkNul(p *lint.Pass) {
	for _, c := range p.Document.Commands() {
		if isHelper(c) {
			continue // cmd.exe runs it on Windows
		}
		for _, nul := range c.Nuls {
			p.Report(lint.Diagnostic{
				Span: excerptSpan(c, nul), Consequence: "the shell writes a file named " + display.Code(nul.Text) + " into the current folder", Remedy: "write `/dev/null`",
				Fixes: lint.UnsafeFix("Change to /dev/null", rewrite(c.Node, nul.Start, nul.End, "/dev/null")),
			})
		}
	}
}

// faultOnWindows says why a script that is executed itself does not start there, or "". Nothing needs to be marked executable.
func faultOnWindows(f scriptFile) (fault, remedy string) {
	switch suffix := strings.ToLower(target.Disk.Ext(f.path)); {
	case f.command.Args != nil && !slices.Contains([]string{"", ".exe", ".com"}, suffix):
		return "is no program that Windows can start with `args`", "make its interpreter the command, and the script the first of the `args`"
	case suffix == ".ps1" && !isHelper(f.command) && !strings.HasPrefix(f.text, "#!"):
		return "is read as Bash code wherever Git Bash is installed", "put `powershell -File` in front"
	}
	return "", ""
}

var commandBackslashes = &lint.Check{
	ID:       "command-backslashes",
	Severity: lint.Warning,
	Kinds:    settings.HookKinds,
	Summary:  "A Windows path in a command loses its backslashes.",
	Why: "On Windows, commands run in Git Bash, which removes unquoted backslashes: `C:\\Users\\dev\\a.js` becomes `C:Usersdeva.js`. " +
		"Forward slashes work everywhere, and need no doubling in JSON either.",
	Bad:  hookExample("Stop", "", `node C:\tools\notify.js`),
	Good: hookExample("Stop", "", `node C:/tools/notify.js`),
	Run:  checkBackslashes,
}

func checkBackslashes(p *lint.Pass) {
	for _, c := range p.Document.Commands() {
		for _, path := range c.Backslashed {
			consequence, _ := failureOf(c)
			written := c.Node.Text[path.Start:path.End]
			p.Report(lint.Diagnostic{
				Span:        excerptSpan(c, path),
				Consequence: "the shell removes the backslashes from this path, so " + consequence,
				Remedy:      "use forward slashes",
				Fixes:       lint.UnsafeFix("Use forward slashes", rewrite(c.Node, path.Start, path.End, strings.ReplaceAll(written, `\`, "/"))),
			})
		}
		if len(c.Backslashed) == 0 {
			lint.ReportEscapedPath(p, c.Node)
		}
	}
}

var commandNeedsBash = &lint.Check{
	ID:       "command-needs-bash",
	Severity: lint.Info,
	Kinds:    settings.HookKinds,
	Summary:  "A command uses Bash syntax, but runs under `/bin/sh`.",
	Why: "On Debian, Ubuntu and most containers `/bin/sh` is dash, even with `\"shell\": \"bash\"`. There `[[ … ]]` is always false and `&>` puts " +
		"the command in the background, so a hook written on macOS quietly stops working. For a guard hook this is a warning.",
	Bad:  hookExample("Stop", "", `[[ -f Makefile ]] && make fmt`),
	Good: hookExample("Stop", "", `[ -f Makefile ] && make fmt`),
	Run:  checkBashisms,
}

func checkBashisms(p *lint.Pass) {
	for _, c := range p.Document.Commands() {
		// Elsewhere sh is Bash. A personal file stays on its machine, and a shared one is checked for each system in use.
		if len(c.Bashisms) == 0 || p.Snapshot.OS != target.Linux && (p.Document.Layer.IsPersonal() || lint.SystemsInUse(p) != nil) {
			continue
		}
		d := lint.Diagnostic{
			Span:        excerptSpan(c, c.Bashisms[0]),
			Consequence: "commands run under `/bin/sh`, which on Debian and Ubuntu lacks " + display.Code(c.Bashisms[0].Text),
			Remedy:      "use POSIX syntax, or run this with `bash -c`",
		}
		if !strings.Contains(c.Node.Text, "sh -c") {
			d.Fixes = lint.UnsafeFix("Run with bash -c", rewrite(c.Node, 0, len(c.Node.Text), "bash -c '"+strings.ReplaceAll(c.Node.Text, "'", `'\''`)+"'"))
		}
		if isGuard(c) && strings.Contains(c.Node.Text, "exit 2") {
			d.Severity = lint.Warning
		}
		p.Report(d)
	}
}
