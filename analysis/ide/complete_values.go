package ide

import (
	"slices"
	"strings"

	"settings-ls/analysis/config"
	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/lint"
	"settings-ls/analysis/lint/checks"
	"settings-ls/analysis/permission"
	"settings-ls/analysis/settings"
	"settings-ls/schema"
)

const handlerKey = "hooks.*[].hooks[]"

// values returns the whole JSON values that fit a site, and what fits inside a string there.
func (v completer) values(s *site) ([]Completion, phrase) {
	key := v.Document.KeyOf(s.container).Child("0")
	if s.container.Kind == jsonc.Object {
		key = v.Document.KeyOf(s.entry)
	}
	if key == nil {
		return nil, phrase{}
	}
	return wholeValues(key, eventOf(s.container)), v.stringValues(s, key)
}

func wholeValues(key *schema.Key, event *schema.Event) []Completion {
	var items []Completion
	add := func(kind CompletionKind, label string, text Template) {
		items = append(items, Completion{Label: label, Kind: kind, Text: text})
	}
	switch {
	case key.Path == "hooks.*[]":
		add(SnippetCompletion, "hook that runs a command", hookGroup(event))
	case key.Path == handlerKey && key.Parent != nil:
		for _, variant := range key.Parent.Items.Variants {
			if event == nil || event.Runs(variant.TagValue) {
				add(SnippetCompletion, variant.TagValue+" hook", handler(variant))
			}
		}
	case len(key.Types) == 0:
	case key.Takes("boolean"):
		for _, value := range choices(key) {
			add(ValueCompletion, value, Template(value))
		}
	case key.Takes("object") && !key.Takes("string"):
		add(SnippetCompletion, "{}", skeleton(key))
	case key.Takes("array"):
		add(SnippetCompletion, "[]", "["+placeholder("")+"]")
	case key.Takes("number") && !key.Takes("string") && key.Default != nil:
		add(ValueCompletion, jsonc.Marshal(key.Default), Template(jsonc.Marshal(key.Default)))
	}
	return items
}

func handler(variant *schema.Key) Template {
	text := `{"type": "` + escaped(variant.TagValue) + `"`
	for _, name := range variant.Required {
		if name != variant.Tag {
			text += `, "` + escaped(name) + `": ` + skeleton(variant.Child(name))
		}
	}
	return text + "}"
}

func (v completer) stringValues(s *site, key *schema.Key) phrase {
	items := v.namesOf(key.Holds)
	switch {
	case key.Holds == schema.HoldsRule:
		p := v.rulePhrase(s, true)
		if key.Parent != nil && key.Parent.Rules == "deny" && p.start == 0 && p.end == len(s.text) {
			p.items = append(p.items, protectSecrets(s.container)...)
		}
		return p
	case key.Holds == schema.HoldsMatcher:
		return v.matcherPhrase(s, eventOf(s.container))
	case key.Holds == schema.HoldsCommand:
		return v.commandPhrase(s, eventOf(s.container))
	case key.Holds == schema.HoldsPath:
		return v.pathPhrase(s, 0, len(s.text), v.Snapshot.Dir, "")
	case key.Holds == schema.HoldsModel && v.IsMarkdown():
		items = append(items, words(ValueCompletion, "inherit")...)
	case key.IsEntryOf(schema.HoldsVariables):
		items = words(ValueCompletion, variableValues(schema.LookupVariable(s.entry.Name()))...)
	case len(key.Enum) > 0:
		items = words(ValueCompletion, slices.DeleteFunc(v.choicesHere(key), func(value string) bool {
			return !v.valueWorks(key, value, eventOf(s.container))
		})...)
	case len(items) == 0:
		items = words(ValueCompletion, key.Examples...)
	}
	return phrase{end: len(s.text), items: slices.DeleteFunc(items, func(item Completion) bool { return s.isListed(item.Label) })}
}

// namesOf offers the things of one sort that can be named here.
func (v completer) namesOf(sort schema.Holding) []Completion {
	switch sort {
	case schema.HoldsAgent:
		return v.agents()
	case schema.HoldsModel:
		return modelWords()
	case schema.HoldsServer:
		return foundWords(ValueCompletion, v.Snapshot.Servers()...)
	case schema.HoldsSkill:
		return v.skills()
	case schema.HoldsTool:
		return slices.Concat(toolWords(), v.serverTools("__*"))
	case schema.HoldsVariable:
		return v.ownVariables()
	}
	return nil
}

// valueWorks leaves out the valid values that would do nothing here.
func (v completer) valueWorks(key *schema.Key, value string, event *schema.Event) bool {
	switch key.Path {
	case modeKey:
		return !v.Document.Layer.InRepository() || value != permission.ModeAuto && value != permission.ModeBypass
	case agentModeKey:
		return value != permission.ModeBypass
	case handlerKey + ".type":
		return event == nil || event.Runs(value)
	}
	return true
}

// isListed reports whether the list has this string, apart from the one being typed.
func (s *site) isListed(text string) bool {
	return slices.ContainsFunc(s.container.Elements(), func(element *jsonc.Node) bool { return element != s.entry && element.Text == text })
}

func modelWords() []Completion {
	var items []Completion
	for _, model := range schema.Models() {
		for _, alias := range model.Aliases {
			items = append(items, Completion{Label: alias, Kind: ValueCompletion, Description: "Currently `" + model.ID + "`.", Text: escaped(alias)})
		}
		items = append(items, words(ValueCompletion, model.ID)...)
	}
	return items
}

// matcherPhrase completes one of the names that "|" joins.
func (v completer) matcherPhrase(s *site, event *schema.Event) phrase {
	p := phrase{start: strings.LastIndexAny(s.text[:s.cursor], "|,( ") + 1, end: s.wordEnd("|,) ")}
	switch {
	case event == nil:
	case event.Matches == "agent type":
		p.items = v.agents()
	case event.Matches == "MCP server name":
		p.items = foundWords(ValueCompletion, v.Snapshot.Servers()...)
	case event.AboutTool() && len(event.Values) == 0:
		p.items = slices.Concat(toolWords(), v.serverTools("__.*"))
	default:
		p.items = words(ValueCompletion, event.Values...)
	}
	others := strings.Split(s.text[:p.start]+s.text[p.end:], "|")
	p.items = slices.DeleteFunc(p.items, func(item Completion) bool { return slices.Contains(others, item.Label) })
	return p
}

// wordEnd returns the offset of the first of the separators after the cursor, or the end.
func (s *site) wordEnd(separators string) int {
	if i := strings.IndexAny(s.text[s.cursor:], separators); i >= 0 {
		return s.cursor + i
	}
	return len(s.text)
}

// commandPhrase completes a variable after "$", and a path that starts from the project or home folder.
func (v completer) commandPhrase(s *site, event *schema.Event) phrase {
	start := strings.LastIndexAny(s.text[:s.cursor], " \t;&|(=") + 1
	word := s.text[start:s.cursor]
	if dollar := strings.LastIndexByte(word, '$'); dollar >= 0 && !strings.ContainsAny(word[dollar:], `/"}`) {
		name := strings.TrimPrefix(word[dollar+1:], "{")
		return phrase{start: s.cursor - len(name), end: s.wordEnd(` /"'}:;)`), items: slices.Concat(providedVariables(event), v.ownVariables())}
	}
	head, _, isPath := strings.Cut(word, "/")
	dir := v.Snapshot.Dir
	switch strings.Trim(head, `"${}`) {
	case settings.ProjectDirVariable, ".":
	case "HOME", "~":
		dir = v.Snapshot.Home
	case settings.PluginRootVariable:
		if dir = v.Document.PluginRoot(); dir == "" {
			return phrase{}
		}
	default:
		if isPath || word != "" {
			return phrase{}
		}
		if v.Document.InPlugin() {
			return phrase{start: start, end: s.cursor, items: words(FolderCompletion, "${"+settings.PluginRootVariable+"}/")}
		}
		prefix := `"$` + settings.ProjectDirVariable + `"/`
		if s.container.Kind == jsonc.Array || s.container.Get("args") != nil {
			prefix = "${" + settings.ProjectDirVariable + "}/" // the only form that is expanded without a shell
		}
		return phrase{start: start, end: s.cursor, items: v.hookScripts(prefix)}
	}
	if !isPath {
		return phrase{}
	}
	return v.pathPhrase(s, start+len(head)+1, s.wordEnd(` "';&|)`), dir, dir)
}

func providedVariables(event *schema.Event) []Completion {
	var items []Completion
	for _, name := range schema.VariableNames() {
		if variable := schema.LookupVariable(name); variable.Provided && variable.Description != "" && (name != "CLAUDE_ENV_FILE" || event != nil && event.EnvFile) {
			items = append(items, Completion{Label: name, Kind: VariableCompletion, Description: variable.Description, Text: escaped(name)})
		}
	}
	return items
}

// ownVariables are the names under "env", in this file or in force.
func (v completer) ownVariables() []Completion {
	var names []string
	for _, variable := range v.Snapshot.Assuming(v.Document).Variables() {
		names = append(names, variable.Name)
	}
	return foundWords(VariableCompletion, names...)
}

func (v completer) configValues(s *site) ([]Completion, phrase) {
	key := config.Child(configKeyOf(s.container), s.entry.Name())
	switch {
	case key == nil:
		return nil, phrase{}
	case key.Holds == schema.HoldsRule:
		return nil, v.rulePhrase(s, false)
	case key.Required != nil:
		text := `{"check": "` + placeholder("") + `", "reason": "` + placeholder("") + `"}`
		return []Completion{{Label: "finding to ignore", Kind: SnippetCompletion, Text: text}}, phrase{}
	case !key.Takes("string"):
		text := configSkeleton(key)
		return []Completion{{Label: text.Plain(s.span), Kind: SnippetCompletion, Text: text}}, phrase{}
	}
	items := words(ValueCompletion, key.Enum...)
	if slices.Equal(key.Enum, lint.SeverityNames) {
		slices.Reverse(items) // "off" must not be first
	}
	for i, item := range items {
		if check := checks.All.Lookup(item.Label); check != nil {
			items[i].Description = check.Summary
		}
	}
	return nil, phrase{end: len(s.text), items: items}
}
