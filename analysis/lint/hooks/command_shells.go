package hooks

import (
	"bytes"
	"slices"
	"strings"

	"settings-ls/analysis/display"
	"settings-ls/analysis/lazy"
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
	for _, c := range lint.Memo(p, lint.CommandsOf) {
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

var (
	foreignVariable = lazy.Compile(`\$CLAUDE_(PROJECT_DIR|PLUGIN_ROOT|PLUGIN_DATA)\b|%(CLAUDE_[A-Z_]+|USERPROFILE|APPDATA|LOCALAPPDATA)%`)
	// passedOn finds where PowerShell sets such a variable, or hands its text to a shell that knows it.
	passedOn = lazy.Compile(`(?i)\$CLAUDE_\w+\s*=|\b(cmd|bash|sh|wsl)(\.exe)?["']?\s+[-/]|ExpandEnvironmentVariables`)
)

// checkPowerShellVariables finds the spellings of other shells. Claude Code rewrites only ${NAME}.
func checkPowerShellVariables(p *lint.Pass, c *settings.Command) {
	if c.Hook == nil || c.Args != nil || c.Hook.Handler.Get("shell").Str() != "powershell" || passedOn.In(c.Node.Text) {
		return
	}
	for _, at := range foreignVariable().FindAllStringIndex(c.Node.Text, -1) {
		written := c.Node.Text[at[0]:at[1]]
		meant := "${env:" + strings.Trim(written, "$%") + "}"
		p.Report(lint.Diagnostic{
			Span: c.Node.SubSpan(at[0], at[1]), Consequence: "PowerShell does not read " + display.Code(written) + " from the environment", Remedy: "write " + display.Code(meant),
			Fixes: lint.UnsafeFix("Change to "+meant, rewrite(c.Node, at[0], at[1], meant)),
		})
	}
}

// faultOnWindows says why a script that is executed itself does not start there, or "". Nothing needs to be marked executable.
func faultOnWindows(f scriptFile) (fault, remedy string) {
	switch suffix := strings.ToLower(target.Disk.Ext(f.path)); {
	case f.command.Args != nil && !slices.Contains([]string{"", ".exe", ".com"}, suffix):
		return "is no program that Windows can start with `args`", "make its interpreter the command, and the script the first of the `args`"
	case suffix == ".ps1" && !isHelper(f.command) && !bytes.HasPrefix(f.text, []byte("#!")):
		return "is read as Bash code wherever Git Bash is installed", "put `powershell -File` in front"
	}
	return "", ""
}
