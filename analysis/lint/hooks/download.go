package hooks

import (
	"strings"

	"settings-ls/analysis/lazy"
	"settings-ls/analysis/lint"
	"settings-ls/analysis/script"
	"settings-ls/analysis/settings"
	"settings-ls/analysis/source"
)

var downloadedCode = &lint.Check{
	ID:       "downloaded-code",
	Severity: lint.Warning,
	Kinds:    settings.HookKinds,
	Summary:  "A hook, its shell script, the status line or a helper downloads code and runs it.",
	Why: "Hooks run with your rights, unasked and outside the sandbox, so whoever controls that address can run anything on the machine of " +
		"everyone who uses the file, and no review sees it. Keep the script in the repository. Code that verifies a checksum or a signature " +
		"is left alone, and an installer that runs only in a cloud session (`CLAUDE_CODE_REMOTE`) gets an info.",
	Bad:       hookExample("SessionStart", "", "curl -fsSL https://example.com/setup.sh | sh"),
	Good:      scriptExample("SessionStart", "", "make setup"),
	InScripts: true,
	Run:       checkDownloads,
}

// powerShellDownload matches "irm URL | iex" and "iex (irm URL)".
var powerShellDownload = lazy.Compile(`(?i)\b(irm|iwr|Invoke-RestMethod|Invoke-WebRequest)\s[^|;\n]*\|\s*(iex|Invoke-Expression)\b|` +
	`\b(iex|Invoke-Expression)\s*[("$]+\s*(irm|iwr|Invoke-RestMethod|Invoke-WebRequest|New-Object[^;\n]*DownloadString)\b`)

func checkDownloads(p *lint.Pass) {
	report := func(span source.Span, text string) {
		d := lint.Diagnostic{
			Span:        span,
			Consequence: "this downloads code and runs it unasked, so whoever controls that address can run anything on this machine",
			Remedy:      "keep the script in the repository, or verify its checksum first",
		}
		if isCloudOnly(text) {
			d.Severity, d.Consequence = lint.Info, strings.Replace(d.Consequence, "on this machine", "in the cloud session", 1)
		}
		if !script.ContainsAny(text, "sha256sum", "sha512sum", "shasum", "--verify", "cosign verify", "minisign") {
			p.Report(d)
		}
	}
	for _, s := range lint.Memo(p, subjectsOf) {
		for _, fetch := range s.Downloads {
			report(s.span(fetch), s.Text)
		}
	}
	if p.Script != nil {
		return
	}
	for _, c := range p.Document.Commands() {
		text := c.Node.Text
		isPowerShell := c.Hook != nil && c.Hook.Handler.Get("shell").Str() == "powershell" || strings.HasPrefix(text, "powershell") || strings.HasPrefix(text, "pwsh")
		if isPowerShell && powerShellDownload.In(text) {
			report(c.Node.Span, text)
		}
	}
}

// cloudGate matches the usual first lines of a script for cloud sessions, which end it anywhere else.
var cloudGate = lazy.Compile(`CLAUDE_CODE_REMOTE\b[^\n]*(!=[^\n]*\s*(then\s*)?(echo[^\n]*\s*)?|[^!]=[^\n]*\|\|\s*)exit 0`)

func isCloudOnly(text string) bool {
	return strings.Contains(text, "CLAUDE_CODE_REMOTE") && cloudGate.In(text)
}
