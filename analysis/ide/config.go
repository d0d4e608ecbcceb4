package ide

import (
	"slices"

	"settings-ls/analysis/config"
	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/lint"
	"settings-ls/analysis/lint/checks"
	"settings-ls/analysis/lint/configuration"
	"settings-ls/schema"
)

// The hovers and completions of settings-ls.jsonc.

func configKeyOf(n *jsonc.Node) *schema.Key { return config.KeyOf(configuration.Schema(checks.All), n) }

func describeConfig(n *jsonc.Node) []string {
	id := n.Name()
	if id == "check" {
		id = n.Str()
	}
	if check := checks.All.Lookup(id); check != nil {
		return []string{bold(id) + " · " + check.Severity.String() + " by default", check.Summary, check.Why}
	}
	if n.Key == nil {
		n = n.Parent
	}
	if key := configKeyOf(n); key != nil && key.Description != "" {
		return []string{bold(n.DottedPath()), key.Description}
	}
	return nil
}

func configKeys(s *site) []Completion {
	object := configKeyOf(s.container)
	if object == nil {
		return nil
	}
	var items []Completion
	for _, name := range object.Order {
		if key := object.Child(name); !s.isTaken(name) {
			items = append(items, Completion{Label: name, Description: key.Description, Text: configSkeleton(key)})
		}
	}
	return items
}

// configSkeleton leaves a choice open: no check or severity is likelier than another.
func configSkeleton(key *schema.Key) Template {
	return skeleton(&schema.Key{Shape: schema.Shape{Types: key.Types}})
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
