package secret

import (
	"slices"
	"strings"
)

// kindOfName returns the kind of credential that a variable, header, flag or key of this name holds, or "".
func kindOfName(name string) string {
	kind := kindOfWords(name)
	if kind != "" {
		if _, last := cutLastWord(name); slices.Contains(aboutCredentials, strings.ToLower(last)) {
			return ""
		}
	}
	return kind
}

func kindOfWords(name string) string {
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
		case strings.HasSuffix(w, "password") || w == "passwords" || w == "passwd" || w == "passphrase" || last && (w == "pass" || (w == "pwd" || w == "pw") && name != ""):
			return password
		case strings.HasSuffix(w, "secret") || strings.HasSuffix(w, "token") || last && slices.Contains(tokenWords, w),
			strings.HasSuffix(w, "key") && isSecretKey(name+w), w == "keys" && isSecretKey(name+"key"):
			return token
		case w == "key" && !strings.Contains(strings.ToLower(name), "publi"):
			return key
		case last && (w == "sig" || w == "signature" || w == "session" || w == "sessionid" || w == "secrets"):
			return guess
		}
	}
	return ""
}

// tokenWords are the last words of names that hold a token.
var tokenWords = []string{"auth", "authorization", "bearer", "cookie", "credential", "credentials", "creds", "jwt", "pat"}

// isSecretKey reports whether a name that ends in "key" says what the key unlocks.
func isSecretKey(name string) bool {
	purpose := strings.TrimSuffix(strings.ToLower(name), "key")
	return slices.ContainsFunc([]string{
		"api", "secret", "private", "access", "auth", "app", "account", "admin", "master", "service", "role", "encryption", "license", "subscription",
	}, func(word string) bool { return strings.HasSuffix(purpose, word) })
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
