package main

import (
	"encoding/json"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"settings-ls/analysis/conformance"
	"settings-ls/analysis/lint"
	"settings-ls/analysis/source"
)

// fuzzedFiles are where FuzzCommands puts a text. The settings run the scripts as hooks, and the exports are the policy.
var fuzzedFiles = []string{
	".claude/skills/a/SKILL.md", ".claude/agents/a.md", ".mcp.json", ".claude/skills/p/.claude-plugin/plugin.json", ".claude/skills/p/hooks/hooks.json",
	"a.sh", "a.py", "a.js", "a.plist", "a.reg",
}

const runsScripts = `[{"hooks": [{"type": "command", "command": "sh a.sh"}, {"type": "command", "command": "python3 a.py"}, {"type": "command", "command": "node a.js"}]}]`

func addFuzzSeeds(f *testing.F) {
	add := func(name string, text []byte) {
		for i, file := range fuzzedFiles {
			if extension := filepath.Ext(file); filepath.Ext(name) == extension && (extension != ".json" || filepath.Base(name) == filepath.Base(file)) {
				f.Add(uint8(i), text)
			}
		}
	}
	scenarios, _ := filepath.Glob("../../testdata/checks/*.txtar")
	for _, path := range scenarios {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			f.Fatal(err)
		}
		for _, file := range archive.Files {
			add(file.Name, file.Data)
		}
	}
	const export = "Windows Registry Editor Version 5.00\r\n[HKEY_LOCAL_MACHINE\\SOFTWARE\\Policies\\ClaudeCode]\r\n" + `"Settings"="{\"permissions\": {\"deny\": [\"Bash(a:b)\"]}}"`
	add("a.reg", []byte(export))
	add("a.reg", []byte(source.UTF16LE.Encode(export)))
	add("a.plist", []byte("<plist><dict><key>env</key><dict><key>A</key><integer>1</integer></dict>\n<key>deny</key><array><string>Read</string></array></dict></plist>"))
	add("a.md", []byte("---\nname: &n a\ndescription: *n\nx: &t {tools: [Read, -p, a]}\n<<: [*t, {allowed-tools: Bash}]\n---\n!`ls`"))
}

// FuzzCommands takes any text through its reader, the checks and the reports.
func FuzzCommands(f *testing.F) {
	addFuzzSeeds(f)
	controls := regexp.MustCompile(obeyed)
	f.Fuzz(func(t *testing.T, which uint8, text []byte) {
		name := fuzzedFiles[int(which)%len(fuzzedFiles)]
		env, _ := conformance.LayOut([]lint.ExampleFile{
			{Path: "/repo/" + projectFile, Text: `{"hooks": {"PreToolUse": ` + runsScripts + `, "Stop": ` + runsScripts + `}}`},
			{Path: "/repo/.claude/skills/p/.claude-plugin/plugin.json", Text: `{"name": "p"}`},
			{Path: "/repo/" + name, Text: string(text)},
		}, nil)
		flags := []string{"-C", env.Dir}
		if extension := filepath.Ext(name); extension == ".plist" || extension == ".reg" {
			flags = append(flags, "--managed-dir", name)
		}
		for _, command := range [][]string{{"check"}, {"check", "--format", "json"}, {"effective"}, {"effective", "--format", "json"}} {
			var out, errs strings.Builder
			a := &app{stdout: &out, stderr: &errs, getenv: func(string) string { return "" }, home: env.Home, fs: env.FS}
			switch status := a.run(slices.Concat(flags, command)); {
			case status == exitFailure && (command[0] == "check" || !strings.Contains(errs.String(), "cannot analyse")):
				t.Errorf("%s fails: %s", command, &errs)
			case controls.MatchString(out.String() + errs.String()):
				t.Errorf("%s prints %q", command, out.String()+errs.String())
			case len(command) > 1 && status != exitFailure && !json.Valid([]byte(out.String())):
				t.Errorf("%s prints no JSON: %s", command, &out)
			}
		}
	})
}
