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

type sentences []string

func (s *sentences) addIf(condition bool, sentence string) {
	if condition {
		*s = append(*s, sentence)
	}
}

func describeVariable(variable *schema.Variable) string {
	if variable == nil {
		return "An environment variable for the session and the commands that it runs."
	}
	text := sentences{cmp.Or(variable.Description, "An environment variable that Claude Code knows.")}
	text.addIf(variable.Kind == schema.SwitchVariable, "`1`, `true`, `yes` and `on` switch it on.")
	text.addIf(variable.Kind == schema.PresenceVariable, "Any text switches it on, even `0`.")
	text.addIf(variable.Kind == schema.TimeoutVariable && !strings.Contains(variable.Description, "illiseconds"), "The unit is milliseconds.")
	text.addIf(len(variable.Values) > 0, "Values: "+codeList(variable.Values)+".")
	text.addIf(variable.Reach == schema.FromOutsideProject, "Project and local settings cannot set it.")
	text.addIf(variable.Reach == schema.FromNoFile, "No settings file can set it.")
	text.addIf(variable.Removed, "It no longer does anything.")
	text.addIf(variable.Successor != "", "Deprecated: use `"+variable.Successor+"`.")
	return strings.Join(text, " ")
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
func (v hoverer) keyFacts(n *jsonc.Node) string {
	key := v.Document.Newest().KeyOf(n)
	if key == nil {
		return ""
	}
	keySince, valueSince := cmp.Or(v.Document.KeySince(n), key.Since), v.Document.ValueSince(n)
	var text sentences
	text.addIf(len(key.Enum) > 0, "Values: "+codeList(key.Choices())+".")
	if key.Default != nil {
		text = append(text, "Default: "+display.MarkdownQuote(jsonc.Marshal(key.Default))+".")
	}
	if len(key.Layers) <= int(settings.Managed) {
		text = append(text, "Read only from "+layerList(key.Layers)+" settings.")
	}
	text.addIf(needsRestart(key), "A change takes effect after a restart.")
	text.addIf(keySince != "", "Needs Claude Code "+keySince+" or later.")
	text.addIf(schema.CompareReleases(valueSince, keySince) > 0, "This value needs Claude Code "+valueSince+" or later.")
	text.addIf(key.EnvVar != "", "See also the variable `"+key.EnvVar+"`.")
	text.addIf(key.Deprecated && key.Replacement == "", "Deprecated.")
	text.addIf(key.Deprecated && key.Replacement != "", "Deprecated: use `"+key.Replacement+"`.")
	address := docsOf(n, key)
	text.addIf(address != "", "[Documentation]("+address+")")
	return strings.Join(text, " ")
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
