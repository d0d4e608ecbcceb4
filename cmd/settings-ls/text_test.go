package main

import (
	"encoding/json"
	"html"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"settings-ls/analysis/jsonc"
)

// obeyed matches the characters that a terminal acts on, other than a line feed.
const obeyed = `[\x00-\x09\x0b-\x1f\x7f-\x{9f}\x{2028}-\x{202e}\x{2066}-\x{2069}]`

// TestTextStaysText puts each text in every place of testdata/places.txtar, and looks at every output.
func TestTextStaysText(t *testing.T) {
	for name, test := range map[string]struct {
		text string
		// anywhere must match no output, and asMarkup no Markdown outside its code spans and escapes.
		anywhere, asMarkup string
		// secret keeps the text out of the names of files, which are never masked.
		secret bool
	}{
		"terminal escapes":  {text: "\x1b]0;a\a\x1b[2J\u009b2J\b"},
		"direction":         {text: "\u202e\u2066\u2028"},
		"workflow commands": {text: "\n::error::forged\r::error::forged", anywhere: `(?m)^\s*::error::forged`},
		"heading":           {text: "\n\n# forged", anywhere: `(?m)^\s*# forged`},
		"markup":            {text: "<img> [a](b) *c* @d", asMarkup: `<img|\[a\]|\*c\*|@d`},
		"after a code span": {text: "`<img> ``<img> \\`<img> |<img>", asMarkup: `<img`},
		"issued token":      {text: " ghp_" + randomSecret + " ", anywhere: `(?i)` + randomSecret[4:12], secret: true},
		"password":          {text: " --password " + plainSecret + " ", anywhere: plainSecret[4:12], secret: true},
	} {
		t.Run(name, func(t *testing.T) {
			m, fileName := newMachine(t, map[string]string{projectFile: "{}"}), test.text
			if test.secret || runtime.GOOS == "windows" {
				fileName = "a"
			}
			m.commit()
			for command, output := range m.outputsWith(test.text, fileName) {
				forbid := func(pattern, text string) {
					if at := regexp.MustCompile(pattern).FindStringIndex(text); at != nil && pattern != "" {
						t.Errorf("%s shows %q", command, text[max(at[0]-80, 0):min(at[1]+40, len(text))])
					}
				}
				forbid(obeyed, output)
				if forbid(test.anywhere, output); strings.Contains(command, "markdown") {
					forbid(test.asMarkup, markupOf(output))
				}
			}
		})
	}
}

// markupOf returns what a renderer reads as Markdown: all but code spans, escaped characters and the addresses of our links.
func markupOf(markdown string) string {
	var out strings.Builder
	fences, ownLink := regexp.MustCompile("`+"), regexp.MustCompile(`^\]\(file:[^\s()<>]*\)`)
	for rest := range strings.Lines(markdown) {
		for rest != "" {
			var length int
			switch rest[0] {
			case '\\':
				length = min(2, len(rest))
			case '`':
				runs := fences.FindAllStringIndex(rest, -1)
				length = runs[0][1]
				for _, run := range runs[1:] {
					if run[1]-run[0] == runs[0][1] {
						length = run[1]
						break
					}
				}
			default:
				if length = len(ownLink.FindString(rest)); length == 0 {
					length = 1
					out.WriteByte(rest[0])
				}
			}
			rest = rest[length:]
		}
	}
	return out.String()
}

// outputsWith returns every output about the files of testdata/places.txtar, by command.
func (m *machine) outputsWith(text, fileName string) map[string]string {
	archive, err := txtar.ParseFile("testdata/places.txtar")
	m.must(err)
	escaped := func(text string) string { quoted := jsonc.Quote(text); return quoted[1 : len(quoted)-1] }
	fill := strings.NewReplacer("RAW", text, "TEXT", escaped(text), "TWICE", escaped(escaped(text)), "FILE", escaped(fileName), "XML", html.EscapeString(text)).Replace
	files, opened := map[string]string{}, map[string]string{}
	for _, file := range archive.Files {
		name := strings.ReplaceAll(file.Name, "FILE", fileName)
		if files[name] = fill(string(file.Data)); !strings.HasPrefix(name, "export.") {
			opened[name] = files[name]
		}
	}
	m.write(files)
	outputs := map[string]string{}
	for _, command := range []string{
		"check", "check --all .", "check --since HEAD .", "check --format github .", "check --format sarif .", "check --format json .", "check --diff --unsafe-fixes",
		"audit", "audit --format markdown --policy policy.jsonc", "audit --format json", "audit --policy policy.jsonc .", "audit --format markdown --policy policy.jsonc .",
		"audit --close read-secrets,run-any-code --dry-run", "tidy", "tidy --format json", "effective", "effective --format json",
		"diff", "diff --format markdown", "diff --format json", "can --run-hooks ls", "can --run-hooks --format json ls", "can --agent a ls", "can --skill b ls",
		"check --as managed export.reg export.plist", "effective --managed-dir export.reg", "audit --format markdown --managed-dir export.plist",
	} {
		if outputs[command] = m.output("", strings.Fields(command)...); len(outputs[command]) < 100 {
			m.t.Errorf("%s says too little: %s", command, outputs[command])
		}
	}
	// What Claude and the editor are sent is decoded before it is shown.
	for name := range files {
		event := jsonc.Marshal(map[string]any{"tool_name": "Write", "tool_input": map[string]any{"file_path": m.path(name)}, "tool_response": map[string]any{"type": "create"}})
		collectStrings(m.output(event, "hook"), "hook", outputs)
	}
	session, _ := m.editorSession(opened, []string{"ls"})
	for _, frame := range regexp.MustCompile(`Content-Length: \d+\r\n\r\n`).Split(m.output(session, "serve"), -1) {
		collectStrings(frame, "serve", outputs)
	}
	if outputs["hook systemMessage"] == "" || outputs["serve markdown"] == "" {
		m.t.Error("the hook or the hovers say nothing")
	}
	return outputs
}

// collectStrings adds the strings of a JSON text to the outputs, by their keys. It leaves out those that go into a file.
func collectStrings(text, command string, outputs map[string]string) {
	var collect func(key string, value any)
	collect = func(key string, value any) {
		switch value := value.(type) {
		case string:
			outputs[command+" "+key] += value + "\n"
		case []any:
			for _, element := range value {
				collect(key, element)
			}
		case map[string]any:
			for key, member := range value {
				if value["kind"] == "markdown" {
					key = "markdown"
				}
				if key != "newText" {
					collect(key, member)
				}
			}
		}
	}
	var value any
	_ = json.Unmarshal([]byte(text), &value) // there may be no answer
	collect("", value)
}
