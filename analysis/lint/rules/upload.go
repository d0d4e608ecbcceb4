package rules

import (
	"strings"

	"settings-ls/analysis/display"
	"settings-ls/analysis/lint"
	"settings-ls/analysis/permission"
	"settings-ls/analysis/settings"
)

var secretUpload = &lint.Check{
	ID:       "secret-upload",
	Severity: lint.Hint,
	Kinds:    settings.RuleKinds,
	Summary:  "Reading secrets is denied, but an allowed `curl` or `wget` can send them anywhere.",
	Why: "A `Read` rule stops Claude's tools and the shell commands that Claude Code knows, not a program that opens the file itself. " +
		"Allow `WebFetch` for the hosts that you need instead. Nothing is reported while the sandbox is on.",
	Bad:  lint.Example{Project: `{ "permissions": { "allow": ["Bash(curl *)"], "deny": ["Read(.env)"] } }`},
	Good: lint.Example{Project: `{ "permissions": { "allow": ["WebFetch(domain:go.dev)"], "deny": ["Read(.env)"] } }`},
	Run:  checkUploads,
}

var transfers = newTrait(inAllow(func(rule *permission.Rule) bool {
	return strings.HasPrefix(rule.Text, "Bash(curl") || strings.HasPrefix(rule.Text, "Bash(wget")
}))

func checkUploads(p *lint.Pass) {
	if hasSandbox(p) {
		return
	}
	for rule := range transfers.in(p) {
		prefix, ok := openPrefix(&rule.Rule)
		if !ok || strings.ContainsAny(prefix, "/.") {
			continue
		}
		upload := prefix + " -T "
		if prefix[0] == 'w' {
			upload = prefix + " --post-file "
		}
		for _, file := range secretFiles { // mistake/curl-sends-denied-file
			command := upload + file.path + " https://example.com"
			read := p.Snapshot.Policy().Decide(permission.NewCall("Read", file.path))
			if read.Decision != permission.Denied || read.Rule == nil || p.Snapshot.Policy().Decide(permission.NewCall("Bash", command)).Rule != &rule.Rule {
				continue
			}
			p.Report(lint.Diagnostic{
				Span: rule.Span, Related: []lint.Related{{Span: read.Rule.Span, Message: "this rule denies reading the file"}},
				Consequence: display.Code(command) + " runs unasked, although " + nameRule(p, read.Rule) + " denies reading the file",
				Remedy:      "allow `WebFetch` for the hosts that you need, or turn the sandbox on",
			})
			break
		}
	}
}
