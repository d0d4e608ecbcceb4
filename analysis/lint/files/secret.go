package files

import (
	"time"

	"settings-ls/analysis/git"
	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/lint"
	"settings-ls/analysis/permission"
	"settings-ls/analysis/secret"
	"settings-ls/analysis/settings"
)

var exposedSecret = &lint.Check{
	ID:       "secret",
	Severity: lint.Error,
	Kinds:    settings.AllKinds,
	Topic:    lint.Credentials,
	Summary:  "A rule, variable, command or header holds a credential in plain text.",
	Why: "Everyone who can read a shared file, or its history, has the credential: that is an error. In a user or local file it is a warning, " +
		"as saved approvals copy whole command lines there and such files end up in dotfiles and bug reports. Replace the credential, and " +
		"pass the new one through your shell's environment or `apiKeyHelper`. Placeholders and `$VAR` references are fine, " +
		"and an expired or public token gets an info.",
	Bad:  lint.Example{Project: `{ "permissions": { "allow": ["Bash(deploy --token q7Zk3mW8vT1x6R9p)"] } }`},
	Good: lint.Example{Project: `{ "permissions": { "allow": ["Bash(deploy --token $DEPLOY_TOKEN)"] } }`},
	Run:  checkSecrets,
}

func checkSecrets(p *lint.Pass) {
	type use struct {
		value      *jsonc.Node
		credential string
	}
	reported := map[use]bool{}
	for _, found := range p.Secrets() {
		if !found.Credible || reported[use{found.Node, found.Span.Text()}] {
			continue
		}
		reported[use{found.Node, found.Span.Text()}] = true
		d := lint.Diagnostic{Span: found.Span, Consequence: "anyone who can read this shared file can use this " + found.Kind}
		if p.Document.Layer.IsPersonal() && lint.Memo(p, gitStateOf) != git.Tracked {
			d.Severity, d.Consequence = lint.Warning, "this "+found.Kind+" is stored in plain text"
		}
		if secret.OpensNothing(found.Node.Text, found.Match, time.Now()) {
			d.Severity, d.Consequence = lint.Info, "this "+found.Kind+" has expired or is meant to be public, but secret scanners will flag it"
		}
		if n := found.Node; p.Document.IsRuleIn(n, permission.Allow) {
			d.Remedy = "delete the rule and revoke the credential"
			d.Fixes = lint.UnsafeFix("Remove the rule", lint.Removal(n))
		} else {
			d.Remedy = "revoke it, and pass the new one in an environment variable"
		}
		p.Report(d)
	}
}
