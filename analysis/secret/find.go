package secret

import (
	"slices"
	"strings"

	"settings-ls/analysis/lazy"
)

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
	case strings.HasSuffix(word, "-----BEGIN"):
		return privateKey(text, end)
	case strings.HasPrefix(rest, "://"):
		return inURL(text, end+len("://"))
	case word[0] == '-':
		return afterFlag(text, start, end)
	}
	// NAME=value, name = value, Name: value and "name": "value", also with escaped quotes or as env["NAME"] = value.
	at := skipWhile(text, end+len(quoteAt(text, end)), func(c byte) bool { return isBlank(c) || c == ']' })
	switch {
	case at == len(text):
	case text[at] == '=' || text[at] == ':':
		return assigned(text, start, end, at)
	case at == end:
	case strings.EqualFold(word, "bearer"):
		if at = argumentAfter(text, end); !endsWord(text, at) {
			return valueAt(token, text, at)
		}
	case (strings.Contains(word, "_") || word == "password") && kindOfName(word) != "":
		// In prose the next word is no value, so it counts only after a verb that sets one, or if it looks random.
		if at = argumentAfter(text, end); strings.Contains(commandBefore(text, start), " set ") && !nextFlag.In(window(text, at)) {
			return valueAt(token, text, at)
		}
		return valueAt(key, text, at)
	}
	return Match{}, false
}

// assigned finds the value of the name text[start:end], whose = or : is at sign.
func assigned(text string, start, end, sign int) (Match, bool) {
	kind := kindOfName(text[start:end])
	if kind == "" {
		return beforeHost(text, sign)
	}
	at := sign + 1
	if rest := text[sign:]; sign > end && (strings.HasPrefix(rest, ":=") || strings.HasPrefix(rest, "=>") || strings.HasPrefix(rest, "==")) {
		at++
	}
	if sign > end || text[sign] == ':' {
		at = skipWhile(text, at, isBlank)
	}
	opening, before := quoteBefore(text, start), text[max(start-3, 0):start]
	switch isHeader := text[sign] == ':' && sign == end; {
	case kind == key && strings.HasSuffix(before, "?"), kind == key && strings.HasSuffix(before, "&"):
		kind = token
	case isHeader && at == sign+1 && quoteAt(text, at) == "" && !isUpper(text[start]) && !strings.Contains(text[start:end], "-"), strings.HasSuffix(before, "${"):
		kind = key // as likely a script's name, such as token:refresh
	case isHeader && (opening != "" || start == 0 || strings.HasSuffix(before, "\n") || before == "// "):
		return restOfQuote(kind, text, at, opening)
	case sign == end && opening != "" && isOneArgument(text[:start-len(opening)]):
		return restOfQuote(kind, text, at, opening)
	case sign > end && text[sign] == '=' && kind == password:
		kind = token // in a program, the value may be an expression
	}
	return valueAt(kind, text, at)
}

// isOneArgument reports whether quoted text that follows before is one value, and no script as after sh -c.
func isOneArgument(before string) bool {
	last, ok := strings.CutSuffix(before[max(len(before)-32, 0):], " ")
	last = last[strings.LastIndexByte(last, ' ')+1:]
	return ok && !strings.HasSuffix(last, ":") && (!strings.HasPrefix(last, "-") || !strings.HasSuffix(last, "c"))
}

// beforeHost finds the password in user:password@host, as in a database's address, given the place of the colon.
// Packages and images are named alike, so it is only a guess.
func beforeHost(text string, colon int) (Match, bool) {
	end := skipWhile(text, colon+1, func(c byte) bool { return c > ' ' && c != '@' && c != ':' && c != '/' && c != '=' && !isQuoteByte(c) })
	if text[colon] != ':' || !strings.HasPrefix(text[end:], "@") || strings.HasPrefix(text[end:], "@sha256:") {
		return Match{}, false
	}
	return judge(guess, text, colon+1, end)
}

// shortFlags are the flags that take a credential only in some commands.
var shortFlags = map[string]struct {
	kind     string
	commands []string
}{
	"-p": {password, []string{"mysql", "mariadb", "sshpass", "mongo", " login "}},
	"-P": {password, []string{"sqlcmd", "zip "}},
	"-a": {password, []string{"redis-cli"}},
	"-b": {token, []string{"curl"}},
}

// afterFlag finds the value of the flag that starts at start: --token X, --token=X, -pX, -u user:X.
func afterFlag(text string, start, end int) (Match, bool) {
	flag := text[start:end]
	runs := func(command string) bool { return strings.Contains(commandBefore(text, start), command) }
	kind := kindOfName(flag)
	if short, ok := shortFlags[flag[:min(2, len(flag))]]; ok && kind == "" && slices.ContainsFunc(short.commands, runs) {
		kind, end = short.kind, start+2
	} else if len(flag) > 1 && flag[1] != '-' && kind == "" && strings.ContainsAny(flag, "uU") && runs("curl") {
		flag, end = "-u", start+strings.IndexAny(flag, "uU")+1 // -su me:X, -ume:X
	}
	isLogin := flag == "-u" || flag == "-a" && kind == "" || strings.HasPrefix(flag, "--") && strings.HasSuffix(flag, "-user")
	if kind == "" && !isLogin || strings.HasPrefix(flag, "--no-") || strings.HasPrefix(flag, "--ask-") {
		return Match{}, false
	}
	at := argumentAfter(text, end)
	attached := at == end || text[end] == '='
	switch opening := quoteBefore(text, start); {
	case at == len(text):
	case isLogin:
		return inLogin(text, at, runs("curl"))
	case attached && opening != "" && quoteAt(text, at) == "":
		return restOfQuote(kind, text, at, opening)
	case !attached && flag == "-p" && (runs("mysql") || runs("mariadb")) && !runs("sshpass"):
		return valueAt(guess, text, at) // it prompts, and a database's name follows
	case attached || !nextFlag.In(window(text, at)):
		return valueAt(kind, text, at)
	}
	return Match{}, false
}

var (
	nextFlag = lazy.Compile(`^["'\\\x00]*(--[a-z][a-z\d-]*|-[a-zA-Z]{1,3}|[<>|&;]+)([\s=:"'\\)\x00]|$)`)
	// Between a flag and its value stand =, blanks, a continued line, or what parts the entries of a list.
	separator = lazy.Compile(`^(=|["']?[ \t\r]*\n[ \t]*- +|\\*["'],[\s/]*|["']?([ \t]|\\\n)+)`)
	// A user and a group, or a branch and its remote name, are written like a login.
	plainPair = lazy.Compile(`^[a-z\d_-]*:([a-z_/-]*|\d*)$`)
)

func argumentAfter(text string, end int) int {
	return end + len(separator().FindString(window(text, end)))
}

// inLogin finds the password in the argument user:password.
func inLogin(text string, start int, certain bool) (Match, bool) {
	user := window(text, start+len(quoteAt(text, start)))
	colon := skipWhile(user, 0, func(c byte) bool { return c > ' ' && c != ':' })
	if colon == len(user) || user[colon] != ':' || strings.HasPrefix(user[colon:], "://") {
		return Match{}, false
	}
	from, to := valueExtent(text, start)
	at := from + colon + 1
	switch {
	case at >= to: // some services take a key as the user
		return judge(key, text, from, min(at-1, to))
	case quoteAt(text, at) != "":
		return valueAt(password, text, at)
	case certain:
		return judge(password, text, at, to)
	case plainPair.In(text[from:to]):
		return Match{}, false
	}
	return judge(token, text, at, to)
}

// commandBefore returns the nearby text of the simple command that offset is in.
func commandBefore(text string, offset int) string {
	before := text[max(offset-256, 0):offset]
	for i := len(before) - 1; i > 0; i-- {
		// An operator that touches the word before it may be part of a URL or a header.
		if c := before[i]; (c == '|' || c == '&' || c == ';') && before[i-1] == ' ' || c == '\n' && before[i-1] != '\\' {
			return before[i:]
		}
	}
	return before
}

var (
	// A password may hold any character, even a blank if it cannot be a port. The host starts after the last @.
	userInfo = lazy.Compile(`^[^\s:/\[]*:(\S*|[^\d\s$*{<][^\s/]*( [^\s/]+)+)@`)
	// An @ after these is part of a path.
	portAndPath = lazy.Compile(`^(\d+|\$\w+|\$\{\w+\}|\*)[/?"']`)
	hostAndPath = lazy.Compile(`@[a-z\d.-]+(:\d+)?[/"']`)
)

// inURL finds the password or webhook secret of the URL whose host part starts at start.
func inURL(text string, start int) (Match, bool) {
	for _, webhook := range [...]string{"hooks.slack.com/services/", "discord.com/api/webhooks/", "api.telegram.org/bot"} {
		if strings.HasPrefix(text[start:], webhook) {
			return valueAt("webhook secret", text, start+len(webhook))
		}
	}
	url, _, _ := strings.Cut(text[start:], "://")
	if !strings.Contains(url, "@") {
		return Match{}, false
	}
	login := strings.TrimSuffix(userInfo().FindString(url), "@")
	user, value, ok := strings.Cut(login, ":")
	if !ok {
		end := skipWhile(url, 0, func(c byte) bool { return c > ' ' && c != '/' && c != '@' })
		if !strings.HasPrefix(url[end:], "@") {
			return Match{}, false
		}
		return judge(key, text, start, start+end)
	}
	if host := hostAndPath().FindStringIndex(value); host != nil && !hasRandomWord(value[host[0]:]) {
		value = value[:host[0]]
	}
	kind, at := password, start+len(user)+1
	switch {
	case portAndPath.In(value):
		kind = guess
	case hasRandomWord(user): // a token, with a filler for a password
		kind, at, value = token, start, login[:len(user)+1+len(value)]
	case strings.ContainsAny(value, "/ "):
		kind = token
	}
	return judge(kind, text, at, at+len(value))
}

var keyHeader = lazy.Compile(`^[A-Z\d ]* PRIVATE KEY( BLOCK)?-----`)

func privateKey(text string, start int) (Match, bool) {
	header := keyHeader().FindString(window(text, start))
	if header == "" {
		return Match{}, false
	}
	start += len(header)
	body, _, closed := strings.Cut(text[start:], "-----END")
	return Match{start, start + len(body), "private key", len(body) >= 32}, len(body) >= 32 || closed && body != "" || hasRandomWord(body)
}

// valueAt judges the possibly quoted value that starts at start.
func valueAt(kind, text string, start int) (Match, bool) {
	from, to := valueExtent(text, start)
	if after := skipScheme(text, from); after > to {
		from, to = valueExtent(text, after)
	}
	return judgeValue(kind, text, from, to)
}

// restOfQuote judges a value that runs to the end of the quotes or the line that its name stands in, as a header's does.
func restOfQuote(kind, text string, start int, quote string) (Match, bool) {
	if quote == "" {
		quote = argumentQuote
	}
	if inner := quoteAt(text, start); inner != "" && inner != quote {
		return valueAt(kind, text, start)
	}
	end := quotedEnd(text, start, quote)
	if kind == password && strings.Contains(text[start:end], " ") {
		kind = token // it may be a sentence
	}
	return judgeValue(kind, text, start, end)
}

// judgeValue is judge for a value that may start with a scheme, or say itself what it is.
func judgeValue(kind, text string, start, end int) (Match, bool) {
	start = skipScheme(text[:end], start)
	if strings.HasPrefix(text[start:], "-----BEGIN") {
		if match, ok := privateKey(text, start+len("-----BEGIN")); ok {
			return match, true
		}
	}
	if match, ok := issuedToken(text, start); ok {
		match.End = max(match.End, end)
		return match, true
	}
	return judge(kind, text, start, end)
}

// skipScheme moves past the scheme of an Authorization value.
func skipScheme(text string, start int) int {
	for _, scheme := range [...]string{"bearer ", "basic ", "token ", "bot ", "apikey "} {
		if end := start + len(scheme); end <= len(text) && strings.EqualFold(text[start:end], scheme) {
			return skipWhile(text, end, isBlank)
		}
	}
	return start
}
