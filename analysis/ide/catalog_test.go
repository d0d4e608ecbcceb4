package ide

import (
	"os"
	"slices"
	"strings"
	"testing"

	"settings-ls/analysis"
	"settings-ls/analysis/diff"
	"settings-ls/schema"
)

const madeUpKeys = `
	"farewell": {
		"description": "Runs when a session ends.", "type": "string", "x-holds": "command",
		"x-invalid": {"cost": "file"}, "x-lockedBy": ["quietExit"], "x-safer": "absent"
	},
	"quietExit": {
		"description": "Leaves the farewell to managed settings.", "type": "boolean",
		"x-layers": ["managed"], "x-invalid": {"cost": "entry"}, "x-safer": [true, false]
	},
	"fences": {
		"description": "Folders to keep out of.", "type": "array", "items": {"type": "string"}, "x-restricts": true,
		"x-layers": ["user", "local", "managed"], "x-invalid": {"cost": "entry"}, "x-merge": "managed-replaces", "x-safer": "more"
	},`

func TestANewKeyNeedsNoGo(t *testing.T) {
	text, err := os.ReadFile("../../schema/catalog.json")
	if err != nil {
		t.Fatal(err)
	}
	catalog := schema.NewCatalog(strings.Replace(string(text), `"properties": {`, `"properties": {`+madeUpKeys, 1))
	open := func(files fileSet) (*analysis.View, int) {
		w, view, offset := files.open(t)
		w.Env.Catalog = catalog
		return w.Open(view.Path()), offset
	}

	t.Run("checked", func(t *testing.T) {
		for _, c := range []struct {
			files      fileSet
			want, says string
		}{
			{fileSet{"project": `{"farewell": "echo bye"}‸`}, "", ""},
			{fileSet{"project": `{"farewell": 1}‸`}, "error invalid-value", "whole file"},
			{fileSet{"project": `{"farewel": "echo bye"}‸`}, "warning misspelt-key", "`farewell`"},
			{fileSet{"project": `{"xylophone": 1}‸`}, "info unknown-key", schema.ClaudeCodeVersion},
			{fileSet{"project": `{"fences": ["a"]}‸`}, "error ignored-in-layer", "user, local or managed"},
			{fileSet{"project": `{"farewell": "echo 'bye"}‸`}, "warning command-syntax", "`farewell` fails"},
			{fileSet{"project": `{"farewell": "echo bye"}‸`, "managed": `{"quietExit": true}`}, "warning locked-out", "quietExit"},
		} {
			view, _ := open(c.files)
			var got, says string
			for _, d := range view.Diagnostics().Diagnostics {
				got, says = got+d.Severity.String()+" "+d.Check.ID, d.Message()
			}
			if got != c.want || !strings.Contains(says, c.says) {
				t.Errorf("%v: got %s: %s", c.files, got, says)
			}
		}
	})

	t.Run("merged", func(t *testing.T) {
		files := fileSet{"user": `{"fences": ["u"]}`, "project": `{"fences": ["p"]}‸`, "local": `{"fences": ["l"]}`}
		for managed, want := range map[string][]string{`{}`: {"u", "l"}, `{"fences": ["m"]}`: {"m"}} {
			view, _ := open(files.with("managed", managed))
			if got := view.Snapshot.Lookup("fences").Strings(); !slices.Equal(got, want) {
				t.Errorf("under %s: got %q, want %q", managed, got, want)
			}
		}
	})

	t.Run("completed and hovered", func(t *testing.T) {
		for text, want := range map[string]string{`{‸}`: "farewell", `{"farewell": "echo $‸"}`: "CLAUDE_PROJECT_DIR"} {
			if !slices.ContainsFunc(Complete(open(fileSet{"project": text})).Items, func(item Completion) bool { return item.Label == want }) {
				t.Errorf("%s does not offer %s", text, want)
			}
		}
		if got := HoverAt(open(fileSet{"user": `{"fen‸ces": []}`})).Markdown; !strings.Contains(got, "keep out of") || !strings.Contains(got, "user, local, managed") {
			t.Errorf("hover: %s", got)
		}
	})

	t.Run("ranked", func(t *testing.T) {
		one, _ := open(fileSet{"local": `{"fences": ["a"]}‸`})
		two, _ := open(fileSet{"local": `{"fences": ["a", "b"]}‸`})
		for want, changes := range map[diff.Direction][]diff.Change{
			diff.Tighter: diff.Compare(one.Snapshot, two.Snapshot, false),
			diff.Looser:  diff.Compare(two.Snapshot, one.Snapshot, false),
		} {
			if len(changes) != 1 || changes[0].Direction != want || changes[0].Unproven {
				t.Errorf("got %+v, want one that is %s", changes, want)
			}
		}
	})
}
