package ide

import (
	"slices"

	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/permission"
	"settings-ls/schema"
)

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
		return v.pathPhrase(s, 0, len(s.text), v.Snapshot.Dir, "", verbatim)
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
