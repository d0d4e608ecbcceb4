package lint

import (
	"sort"
	"strings"

	"settings-ls/analysis/git"
	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/secret"
	"settings-ls/analysis/source"
)

var exposedSecret = &Check{
	ID:       "secret",
	Severity: Error,
	Summary:  "A rule, variable, command or header holds a credential in plain text.",
	Why: "Everyone who can read a shared file, or its history, has the credential: that is an error. In a user or local file it is a warning, " +
		"as saved approvals copy whole command lines there and such files end up in dotfiles and bug reports. Replace the credential, and " +
		"pass the new one through your shell's environment or `apiKeyHelper`. Placeholders and `$VAR` references are fine.",
	Bad:  Example{Project: `{ "permissions": { "allow": ["Bash(deploy --token q7Zk3mW8vT1x6R9p)"] } }`},
	Good: Example{Project: `{ "permissions": { "allow": ["Bash(deploy --token $DEPLOY_TOKEN)"] } }`},
	Run:  checkSecrets,
}

func secretsOf(p *Pass) []secret.Found { return secret.InTree(&jsonc.Tree{Root: p.Root}) }

func checkSecrets(p *Pass) {
	for _, found := range Memo(p, secretsOf) {
		if !found.Credible {
			continue
		}
		d := Diagnostic{Span: found.Span, Message: "everyone who can read this shared file has this " + found.Kind}
		if isPersonal(p.Document.Layer) && Memo(p, gitStateOf) != git.Tracked {
			d.Severity, d.Message = Warning, "this "+found.Kind+" is stored in plain text"
		}
		if n := found.Node; n.Parent.Is(jsonc.Array) && n.Parent == p.Root.Get("permissions", "allow") {
			d.Message += "; delete the rule and replace the credential"
			d.Fixes = UnsafeFix("Remove the rule", func() []source.Edit { return jsonc.Remove(n) })
		} else {
			d.Message += "; replace the credential, and take the new one from your shell's environment or a helper command"
		}
		p.Report(d)
	}
}

// hideSecrets is the net under Code: it removes the credentials of the values
// in a finding's span from its words, however a check quoted them.
func hideSecrets(found []Diagnostic, secrets []secret.Found) {
	hiders := map[[2]int]func(string) string{} // one string can have thousands of both
	for i := range found {
		d := &found[i]
		first := sort.Search(len(secrets), func(i int) bool { return secrets[i].Node.Span.End >= d.Span.Start })
		end := sort.Search(len(secrets), func(i int) bool { return secrets[i].Node.Entry().Start > d.Span.End })
		if first >= end || d.IsSecret() {
			continue
		}
		hide := hiders[[2]int{first, end}]
		if hide == nil {
			hide = hiderOf(secrets[first:end])
			hiders[[2]int{first, end}] = hide
		}
		d.Message = hide(d.Message)
		for i := range d.Fixes {
			d.Fixes[i].Title = hide(d.Fixes[i].Title)
		}
		for i := range d.Related {
			d.Related[i].Message = hide(d.Related[i].Message)
		}
	}
}

// hiderOf masks a short value, such as "test", only in quotations: it may also be one of our own words.
func hiderOf(secrets []secret.Found) func(string) string {
	var all, distinctive []string
	for _, s := range secrets {
		text := s.Node.Text[s.Start:s.End]
		if all = append(all, text); s.Credible || len(text) > 12 {
			distinctive = append(distinctive, text)
		}
	}
	inQuotation, anywhere := secret.Hider(all, secret.Redacted), secret.Hider(distinctive, secret.Redacted)
	return func(message string) string {
		parts := strings.Split(anywhere(message), "`")
		for i := 1; i < len(parts); i += 2 {
			parts[i] = inQuotation(parts[i])
		}
		return strings.Join(parts, "`")
	}
}
