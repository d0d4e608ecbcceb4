package analysis

import (
	"encoding/json"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"settings-ls/analysis/display"
	"settings-ls/schema"
)

const changesHeader = `<!-- Generated from schema by "go test ./analysis -update". -->

| Release | Before it |
| --- | --- |
`

func TestTableOfReleasesIsCurrent(t *testing.T) {
	const path = "../docs/targets.md"
	committed, err := os.ReadFile(path)
	start, rest, found := strings.Cut(string(committed), changesHeader)
	if err != nil || !found {
		t.Fatal("no table in", path, err)
	}
	changes := changesByRelease(t)
	table := changesHeader
	for _, release := range slices.SortedFunc(maps.Keys(changes), schema.CompareReleases) {
		table += "| " + release + " | " + strings.Join(changes[release], "; ") + " |\n"
	}
	_, end, _ := strings.Cut("\n"+rest, "\n\n")
	compareGolden(t, path, string(committed), start+table+"\n"+end)
}

// changesByRelease words all but the keys that were added, which hovers name.
func changesByRelease(t *testing.T) map[string][]string {
	changes := map[string][]string{}
	for behaviour := range schema.Behaviours {
		changes[behaviour.Since()] = append(changes[behaviour.Since()], strings.ReplaceAll(behaviour.Before(), "*", `\*`))
	}
	subjects := map[[2]string][]string{} // by release and sentence
	note := func(release, sentence, subject string) {
		if at := [2]string{release, sentence}; release != "" && !slices.Contains(subjects[at], "`"+subject+"`") {
			subjects[at] = append(subjects[at], "`"+subject+"`")
		}
	}
	for _, key := range schema.Settings.All() {
		for value, release := range key.ValuesSince {
			note(release, "`"+value+"` is not valid for %s", key.Path)
		}
		for release, annotations := range key.Before {
			top, _, _ := strings.Cut(key.Path, ".")
			for _, sentence := range formerly(t, key, annotations) {
				note(release, sentence, top)
			}
		}
	}
	for _, name := range schema.EventNames() {
		note(schema.LookupEvent(name).Since, "hooks for %s never run", name)
	}
	var programs map[string]schema.Program
	if text, err := os.ReadFile("../schema/programs.json"); err != nil || json.Unmarshal(text, &programs) != nil {
		t.Fatal("cannot read the programs", err)
	}
	for _, name := range slices.Sorted(maps.Keys(programs)) {
		note(programs[name].Files.Since, "the files that are given to %s are not checked", name)
	}
	for _, at := range slices.SortedFunc(maps.Keys(subjects), func(a, b [2]string) int { return strings.Compare(a[1], b[1]) }) {
		names := subjects[at]
		if len(names) > 4 {
			names = append(names[:2], display.Count(len(names)-2, "other"))
		}
		changes[at[0]] = append(changes[at[0]], strings.Replace(at[1], "%s", display.Join(names, "or"), 1))
	}
	return changes
}

// formerly words one entry of x-before, and fails for one that it does not understand.
func formerly(t *testing.T, key *schema.Key, annotations json.RawMessage) (sentences []string) {
	var old schema.Key
	decoder := json.NewDecoder(strings.NewReader(string(annotations)))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&old); err != nil {
		t.Fatal(key.Path, err)
	}
	for sentence, holds := range map[string]bool{
		"a bad value in %s costs the file":                                     old.Invalid.Cost == schema.CostFile,
		"a boolean for %s costs the file":                                      old.Types != nil && key.Takes("boolean"),
		"one string for %s costs the file":                                     strings.Contains(string(annotations), `"x-invalid": {"coerce": ""`),
		"one bad member of a managed %s costs the whole key":                   old.Managed.Whole,
		"`null` for %s costs the file":                                         strings.Contains(string(annotations), `"null": ""`),
		"a bad managed value for %s is skipped, and not read as the strictest": old.Managed.Cost == schema.CostEntry,
	} {
		if holds {
			sentences = append(sentences, sentence)
		}
	}
	if sentences == nil {
		t.Errorf("%s: no words for %s", key.Path, annotations)
	}
	return sentences
}
