package ide

import (
	"cmp"
	"slices"
	"strings"

	"settings-ls/analysis/display"
	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/settings"
	"settings-ls/schema"
)

// describeKey says what a value's place is for.
func (v hoverer) describeKey(n *jsonc.Node) []string {
	key := v.Document.KeyOf(n)
	switch {
	case key == nil:
		return nil
	case key.IsEntryOf(schema.HoldsVariables) && !v.IsNeighbour():
		return []string{describeVariable(schema.LookupVariable(n.Name()))}
	case key.IsEntryOf(schema.HoldsHooks):
		return []string{describeEvent(schema.LookupEvent(n.Name()))}
	case key.Holds == schema.HoldsMatcher:
		return []string{key.Description, describeMatching(eventOf(n))}
	}
	for key.Description == "" && key.Parent != nil {
		key = key.Parent
	}
	return []string{key.Description}
}

// titleOf names a value's place with its type, for when there is no value to lead with.
func (v hoverer) titleOf(n *jsonc.Node) string {
	switch key := v.Document.KeyOf(n); {
	case key == nil || len(key.Types) == 0:
		return bold(n.DottedPath())
	case key.Split:
		return bold(n.DottedPath()) + " · list or string"
	default:
		return bold(n.DottedPath()) + " · " + strings.Join(key.Types, " or ")
	}
}

// eventOf returns the hook event that a node under "hooks" belongs to, or nil.
func eventOf(n *jsonc.Node) *schema.Event {
	if path := n.Path(); len(path) > 1 && path[0] == "hooks" {
		return schema.LookupEvent(path[1])
	}
	return nil
}

func describeVariable(variable *schema.Variable) string {
	if variable == nil {
		return "An environment variable for the session and the commands that it runs."
	}
	sentences := []string{variable.Description}
	add := func(condition bool, sentence string) {
		if condition {
			sentences = append(sentences, sentence)
		}
	}
	add(variable.Description == "", "An environment variable that Claude Code knows.")
	add(variable.Kind == schema.SwitchVariable, "`1`, `true`, `yes` and `on` switch it on.")
	add(variable.Kind == schema.PresenceVariable, "Any text switches it on, even `0`.")
	add(variable.Kind == schema.TimeoutVariable && !strings.Contains(variable.Description, "illiseconds"), "The unit is milliseconds.")
	add(len(variable.Values) > 0, "Values: "+codeList(variable.Values)+".")
	add(variable.Reach == schema.FromOutsideProject, "Project and local settings cannot set it.")
	add(variable.Reach == schema.FromNoFile, "No settings file can set it.")
	add(variable.Removed, "It no longer does anything.")
	add(variable.Successor != "", "Deprecated: use `"+variable.Successor+"`.")
	return strings.TrimSpace(strings.Join(sentences, " "))
}

func describeEvent(event *schema.Event) string {
	if event == nil {
		return ""
	}
	text := event.Description + " " + describeMatching(event)
	if event.Blocks != "" {
		text += " Exit status 2 blocks " + event.Blocks + "."
	}
	if len(event.Types) > 0 {
		text += " Handler types that run: " + codeList(event.Types) + "."
	}
	return text
}

func describeMatching(event *schema.Event) string {
	switch {
	case event == nil:
		return ""
	case event.Matches == "":
		return "This event ignores matchers."
	case len(event.Values) > 0:
		return "A matcher is compared with the " + event.Matches + ", such as " + codeList(event.Values) + "."
	}
	return "A matcher is compared with the " + event.Matches + "."
}

// keyFacts gives what the catalog knows of a key beyond its purpose.
func (v hoverer) keyFacts(n *jsonc.Node) []string {
	key := v.Document.Newest().KeyOf(n)
	if key == nil {
		return nil
	}
	keySince, valueSince := cmp.Or(v.Document.KeySince(n), key.Since), v.Document.ValueSince(n)
	var facts []string
	add := func(condition bool, fact string) {
		if condition {
			facts = append(facts, fact)
		}
	}
	add(len(key.Enum) > 0, "Values: "+codeList(key.Choices())+".")
	add(key.Default != nil, "Default: "+display.MarkdownQuote(jsonc.Marshal(key.Default))+".")
	add(len(key.Layers) <= int(settings.Managed), "Read only from "+layerList(key.Layers)+" settings.")
	add(needsRestart(key), "A change takes effect after a restart.")
	add(keySince != "", "Needs Claude Code "+keySince+" or later.")
	add(schema.CompareReleases(valueSince, keySince) > 0, "This value needs Claude Code "+valueSince+" or later.")
	add(key.EnvVar != "", "See also the variable `"+key.EnvVar+"`.")
	add(key.Deprecated && key.Replacement == "", "Deprecated.")
	add(key.Deprecated && key.Replacement != "", "Deprecated: use `"+key.Replacement+"`.")
	address := docsOf(n, key)
	add(address != "", "[Documentation]("+address+")")
	return []string{strings.Join(facts, " ")}
}

func needsRestart(key *schema.Key) bool {
	return key != nil && (key.Restart || needsRestart(key.Parent))
}

func docsOf(n *jsonc.Node, key *schema.Key) string {
	page := *key
	switch {
	case key.IsEntryOf(schema.HoldsVariables) && schema.LookupVariable(n.Name()) != nil:
		page.Docs = "env-vars"
	case key.IsEntryOf(schema.HoldsHooks) && eventOf(n) != nil:
		page.Docs = "hooks#" + strings.ToLower(n.Name())
	}
	return page.DocsURL()
}

func codeList(words []string) string { return "`" + strings.Join(words, "`, `") + "`" }

func layerList(layers []settings.Layer) string {
	names := make([]string, len(layers))
	for i, layer := range slices.Sorted(slices.Values(layers)) {
		names[i] = layer.String()
	}
	return strings.Join(names, ", ")
}
