package secret

import (
	"slices"
	"strings"
)

// The kinds of credential that only a name or a place reveals.
const (
	password = "password"
	token    = "token"
	// A key is any other candidate. Most are no secrets, so one counts only if it looks random.
	key = "key"
)

// The fewest bytes that any credential has, and that one with an issuer's prefix has.
const (
	minLength      = 3
	shortestIssued = 20
)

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
		end := skipWhile(text[:min(start+maxValueLength, len(text))], start, isTokenByte)
		body := text[start+len(issuer.prefix) : end]
		return Match{start, end, issuer.kind, !isPlaceholder(body)}, end-start >= shortestIssued && looksRandom(body) && !isTemplate(body)
	}
	return Match{}, false
}

func isTokenByte(c byte) bool { return isWordByte(c) || c == '.' }

// judge decides whether text[start:end], in a place for the given kind, is a credential.
func judge(kind, text string, start, end int) (Match, bool) {
	value := text[start:end]
	if len(value) < minLength || isTemplate(value) || isLocation(value) || isSwitch(value) {
		return Match{}, false
	}
	credible := looksRandom(value)
	if kind == key && (!credible || isKeyID(value)) {
		return Match{}, false
	}
	if kind == password {
		credible = credible || len(value) >= 6 && !isStockPassword(value) && strings.ContainsAny(value, "0123456789!@#%^&+")
	}
	return Match{start, end, kind, credible && !isPlaceholder(value)}, true
}

func isSwitch(value string) bool {
	return slices.Contains([]string{"true", "false", "yes", "off", "none"}, value)
}

// isKeyID reports whether value is written as GnuPG names a key.
func isKeyID(value string) bool {
	return (len(value) == 16 || len(value) == 40) && strings.Trim(value, "0123456789ABCDEF") == ""
}

// isTemplate reports whether value is a reference or pattern, and so safe to show.
func isTemplate(value string) bool {
	for _, prefix := range [...]string{"$", "%", "<", "{", "[", "`", "op://", "env:"} {
		if strings.HasPrefix(value, prefix) {
			return true
		}
	}
	return strings.Contains(value, "${") || strings.Contains(value, "$(") || strings.Trim(value, "*.xX:-_ ") == ""
}

// isLocation reports whether value says where a credential is kept. Base64 can start with a slash too.
func isLocation(value string) bool {
	for _, prefix := range [...]string{"~/", "./", "../", "@", "http://", "https://", "/home/", "/Users/", "/etc/", "/run/", "/var/", "/tmp/", "/opt/"} {
		if strings.HasPrefix(value, prefix) {
			return true
		}
	}
	return strings.Contains(value, `:\`) || strings.HasSuffix(value, ".json") || strings.HasSuffix(value, ".pem")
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

// kindOfName returns the kind of credential that a variable, header, flag or key of this name holds, or "".
func kindOfName(name string) string {
	var lower [16]byte
	for last := true; name != ""; last = false {
		var word string
		if name, word = cutLastWord(name); len(word) > len(lower) {
			word = word[len(word)-len(lower):]
		}
		for i := range len(word) {
			lower[i] = word[i] | 0x20
		}
		switch w := string(lower[:len(word)]); {
		case last && slices.Contains(aboutCredentials, w):
			return ""
		case strings.HasSuffix(w, "password") || w == "passwd" || w == "passphrase" || last && (w == "pass" || w == "pwd" && name != ""):
			return password
		case w == "secret" || strings.HasSuffix(w, "token") || w == "apikey" || w == "key" && strings.HasSuffix(strings.ToLower(name), "api"),
			last && (w == "auth" || w == "authorization" || w == "cookie" || w == "credential" || w == "credentials" || w == "pat"):
			return token
		case w == "key" && !strings.Contains(strings.ToLower(name), "publi"):
			return key
		}
	}
	return ""
}

// aboutCredentials are the last words of names that describe a credential and hold none.
var aboutCredentials = []string{
	"file", "path", "dir", "url", "uri", "endpoint", "name", "id", "ids", "var", "helper", "command", "ms", "ttl", "limit",
	"type", "mode", "stdin", "descriptor", "arn", "budget", "threshold", "count", "length",
	"provider", "backend", "region", "method", "scope", "scopes", "enabled", "expiry", "timeout", "min", "max", "size",
}

// cutLastWord splits a name in snake, kebab or camel case before its last word.
func cutLastWord(name string) (rest, word string) {
	start := len(name)
	for start > 0 && isLetter(name[start-1]) {
		if start--; isUpper(name[start]) && start > 0 && !isUpper(name[start-1]) {
			break
		}
	}
	end := start
	for end > 0 && !isLetter(name[end-1]) {
		end--
	}
	return name[:end], name[start:]
}
