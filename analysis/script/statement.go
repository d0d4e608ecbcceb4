package script

import "slices"

// A statement of Python or JavaScript is simple, or else has a keyword and a body.
type statement struct {
	keyword string
	// head is a simple statement, or what stands between the keyword and the body.
	head []token
	body []statement
}

func pythonStatements(tokens []token) (statements []statement) {
	for len(tokens) > 0 {
		indent := max(tokens[0].indent, 0)
		lineEnd := 1 + lengthUntil(tokens[1:], func(t token) bool { return t.indent >= 0 })
		line := tokens[:lineEnd]
		if line[0].is("async") {
			line = line[1:]
		}
		colon := indexOf(line, ":")
		if colon < 1 || indent > 4*maxDepth || !line[0].is("if", "elif", "else", "for", "while", "try", "except", "finally", "with", "def", "class", "match", "case") {
			for _, simple := range split(line, ";") {
				statements = append(statements, statement{head: simple})
			}
			tokens = tokens[lineEnd:]
			continue
		}
		end := lineEnd + lengthUntil(tokens[lineEnd:], func(t token) bool { return 0 <= t.indent && t.indent <= indent })
		body := pythonStatements(tokens[lineEnd:end])
		for _, simple := range split(line[colon+1:], ";") {
			body = append(body, statement{head: simple})
		}
		statements, tokens = append(statements, statement{line[0].Text, line[1:colon], body}), tokens[end:]
	}
	return statements
}

func lengthUntil(tokens []token, stops func(token) bool) int {
	if i := slices.IndexFunc(tokens, stops); i >= 0 {
		return i
	}
	return len(tokens)
}

// javaScriptStatements uses Python's keywords.
func javaScriptStatements(tokens []token) (statements []statement) {
	for len(tokens) > 0 {
		var next statement
		next, tokens = javaScriptStatement(tokens, 0)
		statements = append(statements, next)
	}
	return statements
}

func javaScriptStatement(tokens []token, depth int) (s statement, rest []token) {
	for exported := false; at(tokens, 0).is("export", "async") || exported && at(tokens, 0).is("default"); exported = true {
		tokens = tokens[1:]
	}
	first := at(tokens, 0)
	switch {
	case len(tokens) == 0 || depth > maxDepth:
		return s, nil
	case first.is("{"):
		return statement{keyword: "with", body: javaScriptStatements(first.inner)}, tokens[1:]
	case first.is("function", "class") && indexOf(signature(tokens), "{") > 0:
		brace := indexOf(tokens, "{")
		if first.is("class") {
			return s, tokens[brace+1:]
		}
		return statement{"def", tokens[1:brace], javaScriptStatements(tokens[brace].inner)}, tokens[brace+1:]
	case first.is("case", "default") && indexOf(signature(tokens), ":") > 0:
		colon := indexOf(tokens, ":")
		end := colon + lengthUntil(tokens[colon:], func(t token) bool { return t.is("case", "default") })
		return statement{"case", tokens[1:colon], javaScriptStatements(tokens[colon+1 : end])}, tokens[end:]
	case first.is("if", "else", "for", "while", "do", "try", "catch", "finally", "switch"):
		s.keyword, rest = first.Text, tokens[1:]
		if first.is("else") && at(rest, 0).is("if") {
			s.keyword, rest = "elif", rest[1:]
		} else if at(rest, 0).is("await") && first.is("for") {
			rest = rest[1:]
		}
		if at(rest, 0).is("(") && s.keyword != "else" {
			s.head, rest = rest[0].inner, rest[1:]
		}
		body, rest := javaScriptStatement(rest, depth+1)
		s.body = []statement{body}
		return s, rest
	}
	end := 0
	for end < len(tokens) && !tokens[end].is(";") && (end == 0 || tokens[end].indent < 0 || tokens[end].kind != nameToken || expectsOperand(tokens[end-1]) && !tokens[end-1].is("return")) {
		end++
	}
	if s.head, rest = tokens[:end], tokens[end:]; at(rest, 0).is(";") {
		rest = rest[1:]
	}
	return s, rest
}
