package secret

import (
	"slices"
	"strings"

	"settings-ls/analysis/lazy"
)

// The kinds of credential that only a name or a place reveals.
const (
	password = "password"
	token    = "token"
	// A key is any other candidate. Most are no secrets, so one counts only if it looks random.
	key = "key"
	// A guess is a key that is never worth a finding.
	guess = "value"
)

// The fewest bytes that any credential has, and that one with an issuer's prefix has.
const (
	minLength      = 3
	shortestIssued = 20
)

// longestShown is the longest value in a credential's place that can be judged harmless.
// A longer one is masked and so never scanned again, which keeps Find linear.
const longestShown = 256

// issuers lists the prefixes that services give their credentials.
var issuers = [...]struct{ prefix, kind string }{
	{"sk-ant-", "Anthropic API key"}, {"sk-", "API key"}, {"sk_live_", "Stripe key"}, {"sk_test_", "Stripe key"},
	{"rk_live_", "Stripe key"}, {"whsec_", "webhook secret"}, {"ghp_", "GitHub token"}, {"gho_", "GitHub token"},
	{"ghu_", "GitHub token"}, {"ghs_", "GitHub token"}, {"ghr_", "GitHub token"}, {"github_pat_", "GitHub token"},
	{"glpat-", "GitLab token"}, {"xoxb-", "Slack token"}, {"xoxp-", "Slack token"}, {"xoxa-", "Slack token"},
	{"xapp-", "Slack token"}, {"AKIA", "AWS access key"}, {"ASIA", "AWS access key"}, {"AIza", "Google API key"},
	{"ya29.", "Google access token"}, {"GOCSPX-", "Google client secret"}, {"npm_", "npm token"}, {"pypi-", "PyPI token"},
	{"hf_", "Hugging Face token"}, {"sbp_", "Supabase token"}, {"sb_secret_", "Supabase key"}, {"SG.", "SendGrid key"},
	{"dop_v1_", "DigitalOcean token"}, {"dckr_pat_", "Docker token"}, {"lin_api_", "Linear key"}, {"ntn_", "Notion token"},
	{"figd_", "Figma token"}, {"ATATT", "Atlassian token"}, {"sntrys_", "Sentry token"}, {"hvs.", "Vault token"},
	{"gsk_", "API key"}, {"xai-", "API key"}, {"pplx-", "API key"}, {"tvly-", "API key"}, {"eyJ", "JSON web token"},
}

// issuedToken recognises a credential at start by its issuer's prefix.
func issuedToken(text string, start int) (Match, bool) {
	if len(text)-start < shortestIssued || !isTokenByte(text[start+shortestIssued-1]) {
		return Match{}, false
	}
	for _, issuer := range &issuers {
		if text[start] != issuer.prefix[0] || !strings.HasPrefix(text[start:], issuer.prefix) {
			continue
		}
		end := start + skipWhile(window(text, start), 0, isTokenByte)
		body := text[start+len(issuer.prefix) : end]
		if end-start < shortestIssued || !looksRandom(body) || isPattern(body) {
			break
		}
		return Match{start, skipWhile(text, end, isTokenByte), issuer.kind, !isPlaceholder(body)}, true
	}
	return Match{}, false
}

func isTokenByte(c byte) bool { return isWordByte(c) || c == '.' }

// judge decides whether text[start:end], in a place for the given kind, is masked, and whether it is also credible.
func judge(kind, text string, start, end int) (Match, bool) {
	value := text[start:end]
	if len(value) <= longestShown && isHarmless(kind, strings.TrimSpace(value)) {
		return Match{}, false
	}
	first, _, _ := strings.Cut(value, " ")
	credible := looksRandom(first) ||
		kind == password && len(value) >= 6 && !isStockPassword(value) && strings.ContainsAny(value, "0123456789!@#%^&+")
	return Match{start, end, kind, credible && kind != guess && !mayBeIndirect(value) && !isPlaceholder(value)}, true
}

// isHarmless reports whether a value is safe to show in spite of its place. Its first character never settles that.
func isHarmless(kind, value string) bool {
	switch {
	case len(value) < minLength && kind != password, isSwitch(value), isPattern(value):
		return true
	case kind == key || kind == guess:
		if isKeyID(value) || !looksRandom(value) && !hasRandomWord(value) {
			return true
		}
	}
	return !hasRandomWord(value) && (references.In(value) || location.In(value) || startsCommand(value, 0))
}

func isSwitch(value string) bool {
	return slices.Contains([]string{"true", "false", "yes", "no", "on", "off", "none", "null", "0", "1"}, strings.ToLower(value))
}

// isPattern reports whether value is only wildcards and filler.
func isPattern(value string) bool { return strings.Trim(value, "*.xX:-_ ") == "" }

// isKeyID reports whether value is written as GnuPG names a key.
func isKeyID(value string) bool {
	return (len(value) == 16 || len(value) == 40) && strings.Trim(value, "0123456789ABCDEF") == ""
}

// reference matches what stands for a value that is kept elsewhere: a variable, a command's output or a blank to fill in.
const reference = `\$(env:)?[A-Z_][A-Z\d_]*\b|\$[a-z_]+([A-Z][a-z]+)*\b|\$\d\b|\$\{[\w.:]+(:?-|:?\?[^}]*)?\}|%[A-Z_][A-Z\d_]*%|\$\([a-z./~][\w./-]*\)|` +
	`\$?\{\{[\w. -]+\}\}|\{[a-zA-Z_]+\}|<[a-zA-Z_ -]+>|env:[A-Z\d_]+|(process\.env|os\.environ|os\.getenv)\b[\w.\[("']*[\])]?`

var (
	leadingReference = lazy.Compile(`^(` + reference + `)`)
	references       = lazy.Compile(`^(([\w-]+=)?(` + reference + `)[ :;,*]*)+(/[\w./-]*)?$`)
	// A location says where a credential is kept. Base64 can start with a slash too.
	location = lazy.Compile(`^(@?(~|\.\.?|/(home|Users|etc|run|var|tmp|opt|dev))/|[A-Za-z]:\\|op://)[\w./\\ *-]*$|^https?://[\w.:/-]*$|^@?[\w./-]+\.(json|pem|txt)$`)
)

// mayBeIndirect reports whether value is enough like a reference or a location to be masked without a finding.
func mayBeIndirect(value string) bool {
	return strings.ContainsAny(value[:1], "$%<{[`@") || strings.Contains(value, "${") || strings.Contains(value, "$(") ||
		strings.Contains(value, "://") || strings.HasPrefix(value, "env:") || location.In(value)
}

func isPlaceholder(value string) bool {
	value = strings.ToLower(value)
	return strings.HasPrefix(value, "test") || slices.ContainsFunc([]string{
		"your", "example", "placeholder", "changeme", "change-me", "change_me", "replace", "redacted", "dummy", "sample",
		"insert", "xxxx", "****", "...", "-here", "_here", "abcdefgh", "12345678", "00000000",
	}, func(sign string) bool { return strings.Contains(value, sign) })
}

// isStockPassword knows the passwords of throwaway development services.
func isStockPassword(value string) bool {
	word := strings.TrimRight(strings.ToLower(value), "0123456789!@_")
	return slices.Contains([]string{"", "password", "passw0rd", "p@ssw0rd", "pass", "postgres", "mysql", "root", "admin", "secret", "dev", "demo"}, word)
}

// looksRandom reports whether value seems generated: it changes between digits, capitals and small letters more often than words do.
func looksRandom(value string) bool {
	class := func(c byte) int {
		switch {
		case isDigit(c):
			return 1
		case isUpper(c):
			return 2
		case isLetter(c):
			return 3
		}
		return 0
	}
	changes := 0
	for i := 1; i < len(value); i++ {
		// A capital before a small letter is how words start.
		if a, b := class(value[i-1]), class(value[i]); a != 0 && b != 0 && a != b && (a != 2 || b != 3) {
			changes++
		}
	}
	return len(value) >= 12 && changes >= 3 && changes*12 >= min(len(value), 96) && !strings.Contains(value, " ") ||
		len(value) == 16 && strings.Trim(value, "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567") == "" // the rest of an AWS key
}

func hasRandomWord(value string) bool {
	for i := 0; i < len(value); i++ {
		start := i
		if i = skipWhile(value, i, func(c byte) bool { return isLetter(c) || isDigit(c) }); i-start >= 12 && looksRandom(value[start:i]) {
			return true
		}
	}
	return false
}
