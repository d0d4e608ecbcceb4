package ide

import (
	"slices"
	"strings"

	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/permission"
	"settings-ls/schema"
)

// rulePhrase completes a permission rule, or else a tool call. Forms come before bare tools, which match every call.
func (v completer) rulePhrase(s *site, isRule bool) phrase {
	open := strings.IndexByte(s.text, '(')
	switch {
	case open >= s.cursor:
		return phrase{end: open, items: toolWords()}
	case open < 0 && isRule:
		return phrase{end: len(s.text), items: slices.Concat(ruleForms(s), toolWords(), v.serverTools("__*"))}
	case open < 0:
		return phrase{end: len(s.text), items: slices.Concat(callForms(), toolWords(), v.serverTools("__"))}
	}
	tool := schema.LookupTool(s.text[:open])
	end := len(s.text)
	closed := strings.HasSuffix(s.text, ")")
	if closed {
		end--
	}
	if tool == nil || s.cursor > end {
		return phrase{}
	}
	p := phrase{start: open + 1, end: end}
	switch {
	case tool.Specifier == "path" || tool.PathRule != "" && !isRule:
		p = v.rulePath(s, open+1, end, isRule)
	case tool.Name == "Agent":
		p.items = v.agents()
	case tool.Name == "Skill":
		p.items = v.skills()
	case tool.Specifier == "domain" && isRule && !strings.Contains(s.text, ":"):
		p.items = []Completion{{Label: "domain:", Kind: SnippetCompletion, Text: "domain:" + placeholder("example.com")}}
	}
	if closed || p.end < end {
		return p
	}
	for i, item := range p.items {
		if item.Kind == FolderCompletion {
			p.items[i].Text += placeholder("") // the cursor stays inside the parentheses
		}
		p.items[i].Text += ")"
	}
	return p
}

func (v completer) rulePath(s *site, start, end int, isRule bool) phrase {
	anchor, spell := "", verbatim
	if isRule {
		anchor, spell = v.Snapshot.AnchorOf(v.Document), permission.EscapePath
	}
	if strings.HasPrefix(s.text[start:s.cursor], "!") {
		start++
	}
	if strings.HasPrefix(s.text[start:s.cursor], "//") {
		start, anchor = start+1, ""
	}
	p := v.pathPhrase(s, start, end, v.Snapshot.Dir, anchor, spell)
	if isRule {
		p.items = append(p.items, Completion{Label: "**", Kind: ValueCompletion, Description: "Everything under this folder.", Text: "**"})
	}
	return p
}

func form(tool, prefix, example, suffix, description string) Completion {
	opening := tool + "(" + prefix
	return Completion{
		Label: opening + example + suffix + ")", Kind: SnippetCompletion, Description: description,
		Text: Template(opening) + placeholder(example) + Template(suffix+")"),
	}
}

func ruleForms(s *site) []Completion {
	forms := []Completion{
		form("Bash", "", "command", " *", "A command, alone or with any arguments."),
		form("Bash", "", "command", "", "Exactly this command."),
		form("Read", "", "path", "", "Reading a file, or anything in a folder."),
		form("Edit", "", "path", "", "Changing a file, or anything in a folder, with any tool."),
		form("WebFetch", "domain:", "example.com", "", "Fetching from exactly this host. Start it with `*.` for its subdomains."),
	}
	if s.container.Name() == "ask" { // there, a named agent or skill matches nothing
		return forms
	}
	return append(forms, form("Agent", "", "name", "", "Starting one kind of subagent."), form("Skill", "", "name", "", "Using one skill."))
}

func callForms() []Completion {
	return []Completion{
		form("Bash", "", "command", "", "Running this command line."),
		form("Read", "", "path", "", "Reading this file."),
		form("Edit", "", "path", "", "Changing this file."),
		form("WebFetch", "https://", "example.com", "", "Fetching this address."),
	}
}

// protectSecrets offers, as one item, the usual deny rules for credentials that a list lacks.
func protectSecrets(deny *jsonc.Node) []Completion {
	rules := slices.DeleteFunc([]string{
		"Read(.env)", "Read(.env.*)", "Read(secrets/**)", "Read(*.pem)", "Read(*.key)", "Read(~/.ssh/**)", "Read(~/.aws/**)",
	}, func(rule string) bool {
		return slices.ContainsFunc(deny.Children, func(element *jsonc.Node) bool { return element.Text == rule })
	})
	if len(rules) == 0 {
		return nil
	}
	return []Completion{{
		Label: "protect secrets", Kind: SnippetCompletion, Description: "Keeps Claude's file tools away from credentials: " + codeList(rules) + ".",
		Text: Template(strings.Join(rules, "\",\n\"")),
	}}
}
