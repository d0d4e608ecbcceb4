package lint

import (
	"sort"
	"strings"

	"settings-ls/analysis/secret"
)

// hideSecrets is the net under display.Code: it removes the credentials of the values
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
		d.Consequence, d.Remedy = hide(d.Consequence), hide(d.Remedy)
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
