package secret

import "strings"

// Find returns the credentials in a command line, URL or line of JSON, in order.
// Placeholders and references to variables are not credentials.
func Find(text string) []Match {
	var found []Match
	for i := 0; i < len(text); {
		if !isWordByte(text[i]) {
			i++
			continue
		}
		end := skipWhile(text, i, isWordByte)
		if match, ok := matchAt(text, i, end); ok {
			found = append(found, match)
			end = max(end, match.End)
		}
		i = end
	}
	return found
}

// matchAt finds the credential that the word text[start:end] is, or introduces.
func matchAt(text string, start, end int) (Match, bool) {
	word, rest := text[start:end], text[end:]
	if len(word) >= shortestIssued || strings.HasPrefix(rest, ".") {
		if match, ok := issuedToken(text, start); ok {
			return match, true
		}
	}
	switch {
	case word == "-----BEGIN":
		return privateKey(text, end)
	case strings.HasPrefix(word, "-p") && len(word) > 2 && strings.Contains(commandBefore(text, start), "mysql"):
		return valueAt(password, text, start+2)
	case len(rest) <= minLength:
		return Match{}, false
	case strings.HasPrefix(rest, "://"):
		return inURL(text, end+len("://"))
	case rest[0] == ' ':
		return afterSpace(text, start, end)
	}
	// NAME=value, Name: value and "name": "value", also with escaped quotes.
	at := skipWhile(text, end, isQuoteByte)
	if at == len(text) || text[at] != '=' && text[at] != ':' {
		return Match{}, false
	}
	kind := kindOfName(word)
	if kind == "" {
		return beforeHost(text, at)
	}
	if text[at] == ':' && at == end && !strings.HasPrefix(rest, ": ") {
		kind = key // as likely a script's name, such as token:refresh
	}
	if at++; text[at-1] == ':' {
		at = skipWhile(text, at, func(c byte) bool { return c == ' ' })
	}
	return valueAt(kind, text, at)
}

// beforeHost finds the password in user:password@host, as in a database's address, given the place of the colon.
// Packages and images are named alike, so it is masked but never credible.
func beforeHost(text string, colon int) (Match, bool) {
	end := skipWhile(text, colon+1, isWordByte)
	if text[colon] != ':' || !strings.HasPrefix(text[end:], "@") || strings.HasPrefix(text[end:], "@sha256:") {
		return Match{}, false
	}
	return Match{colon + 1, end, password, false}, looksRandom(text[colon+1 : end])
}

// afterSpace finds a credential that is the next word: --token X, Bearer X, -u user:X.
func afterSpace(text string, start, end int) (Match, bool) {
	switch word := text[start:end]; {
	case word == "Bearer" || word == "bearer":
		return valueAt(token, text, end+1)
	case word == "-p" && strings.HasSuffix(text[:start], "sshpass "),
		word == "-p" && strings.Contains(commandBefore(text, start), " login "),
		word == "-a" && strings.Contains(commandBefore(text, start), "redis-cli"):
		return valueAt(password, text, end+1)
	case (word == "-u" || word == "--user") && strings.Contains(commandBefore(text, start), "curl"):
		from, to := extent(text, end+1)
		if colon := strings.IndexByte(text[from:to], ':'); colon >= 0 {
			return judge(password, text, from+colon+1, to)
		}
	case strings.HasPrefix(word, "--") && text[end+1] != '-':
		if kind := kindOfName(word); kind != "" {
			return valueAt(kind, text, end+1)
		}
	case strings.Contains(word, "_") && kindOfName(word) != "": // aws configure set aws_secret_access_key X
		return valueAt(key, text, end+1)
	}
	return Match{}, false
}

// commandBefore returns the nearby text of the simple command that offset is in.
func commandBefore(text string, offset int) string {
	before := text[max(offset-256, 0):offset]
	return before[strings.LastIndexAny(before, "|;&\n")+1:]
}

// inURL finds the password or webhook secret of the URL whose host part starts at start.
func inURL(text string, start int) (Match, bool) {
	for _, webhook := range [...]string{"hooks.slack.com/services/", "discord.com/api/webhooks/", "api.telegram.org/bot"} {
		if strings.HasPrefix(text[start:], webhook) {
			return valueAt("webhook secret", text, start+len(webhook))
		}
	}
	end := skipWhile(text, start, func(c byte) bool { return c != '/' && c != ' ' && !isQuoteByte(c) })
	at := strings.LastIndexByte(text[start:end], '@')
	if at < 0 {
		return Match{}, false
	}
	if colon := strings.IndexByte(text[start:start+at], ':'); colon >= 0 {
		return judge(password, text, start+colon+1, start+at)
	}
	return judge(key, text, start, start+at)
}

func privateKey(text string, start int) (Match, bool) {
	const header = "PRIVATE KEY-----"
	i := strings.Index(text[start:min(start+40, len(text))], header)
	if i < 0 {
		return Match{}, false
	}
	start += i + len(header)
	body, _, _ := strings.Cut(text[start:], "-----END")
	return Match{start, start + len(body), "private key", true}, len(body) >= 32
}

// valueAt judges the possibly quoted value that starts at start.
func valueAt(kind, text string, start int) (Match, bool) {
	start, end := extent(text, start)
	if after := skipScheme(text, start); after > start {
		start, end = extent(text, after)
	}
	if match, ok := issuedToken(text, start); ok {
		match.End = max(match.End, end)
		return match, true
	}
	return judge(kind, text, start, end)
}

// maxValueLength bounds the scan for a value's end, which keeps Find linear.
const maxValueLength = 8192

// extent returns the bounds of the shell word or quoted value at start, without quotes.
func extent(text string, start int) (from, to int) {
	from = skipWhile(text, start, isQuoteByte)
	text = text[:min(from+maxValueLength, len(text))]
	if from > start {
		if i := strings.IndexByte(text[from:], text[from-1]); i >= 0 {
			return from, from + len(strings.TrimRight(text[from:from+i], `\`))
		}
	}
	to = skipWhile(text, from, func(c byte) bool { return c > ' ' && !isQuoteByte(c) && c != '&' && c != ';' && c != ')' })
	return from, from + len(strings.TrimRight(strings.TrimSuffix(text[from:to], ":*"), ",}"))
}

// skipScheme moves past the scheme of an Authorization value.
func skipScheme(text string, start int) int {
	for _, scheme := range [...]string{"bearer ", "basic ", "token ", "bot ", "apikey "} {
		if end := start + len(scheme); end <= len(text) && strings.EqualFold(text[start:end], scheme) {
			return end
		}
	}
	return start
}

func skipWhile(text string, i int, in func(byte) bool) int {
	for i < len(text) && in(text[i]) {
		i++
	}
	return i
}

var wordBytes = func() (table [256]bool) {
	for c := range byte(128) {
		table[c] = isLetter(c) || isDigit(c) || c == '_' || c == '-'
	}
	return table
}()

func isWordByte(c byte) bool  { return wordBytes[c] }
func isLetter(c byte) bool    { return 'a' <= c|0x20 && c|0x20 <= 'z' }
func isUpper(c byte) bool     { return 'A' <= c && c <= 'Z' }
func isDigit(c byte) bool     { return '0' <= c && c <= '9' }
func isQuoteByte(c byte) bool { return c == '"' || c == '\'' || c == '\\' }
