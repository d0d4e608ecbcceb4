package main

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif"
	"github.com/santhosh-tekuri/jsonschema/v5"

	"settings-ls/analysis/source"
	"settings-ls/analysis/vfs"
)

const (
	broken   = "{\n  \"permissions\": {\n    \"deny\": [\"Read(.env)\",]\n  }\n}\n"
	repaired = "{\n  \"permissions\": {\n    \"deny\": [\"Read(.env)\"]\n  }\n}\n"
)

func TestCheckShowsTheLineAndASummary(t *testing.T) {
	out, _ := newMachine(t, map[string]string{projectFile: strings.Replace(broken, ".env", "秘密", 1)}).run(exitFindings, "check")
	want := `.claude/settings.json:3:24: error: trailing comma: Claude Code ignores this whole file, including its 1 deny rule; remove the comma [invalid-json]
 3 |     "deny": ["Read(秘密)",]
   |                          ^

1 error in 1 file. 1 fixable with --fix.
`
	if !strings.HasPrefix(filepath.ToSlash(out), want+"Next: ") {
		t.Errorf("got\n%swant\n%s", out, want)
	}
}

func TestCheckChoosesItsFiles(t *testing.T) {
	m := newMachine(t, map[string]string{
		projectFile: broken, userFile: broken, managedFile: broken, "dotfiles/claude.json": broken, ".claude/settings.jsonc": repaired,
		"api/" + localFile: broken, "build/" + projectFile: broken, "node_modules/a/" + projectFile: broken,
		".vscode/settings.json": broken, "app/settings.json": broken, ".gitignore": "build/\nsettings.local.json\n",
	})
	m.commit()
	wantEqual(t, m.findings(1), userFile+":invalid-json", projectFile+":invalid-json", managedFile+":invalid-json")
	wantEqual(t, m.findings(1, "--isolated"), projectFile+":invalid-json", managedFile+":invalid-json")
	wantEqual(t, m.findings(1, ".", projectFile), projectFile+":invalid-json", "api/"+localFile+":invalid-json")
	wantEqual(t, m.findings(1, "build"), "build/"+projectFile+":invalid-json")
	wantEqual(t, m.findings(1, "--as", "user", "dotfiles/claude.json"), "dotfiles/claude.json:invalid-json")
	wantEqual(t, m.findings(1, ".claude/settings.jsonc"), ".claude/settings.jsonc:misplaced-file")

	for path, message := range map[string]string{"none.json": "none.json: ", ".vscode/settings.json": "not a Claude Code settings file"} {
		_, stderr := m.run(exitFailure, "check", path)
		wantContains(t, stderr, message)
	}
}

func TestLocalFileAndGit(t *testing.T) {
	m := newMachine(t, map[string]string{localFile: repaired})
	wantEqual(t, m.findings(0))
	m.git("init", "-q")
	wantEqual(t, m.findings(0), localFile+":local-file-in-git")
	m.findings(1, "--fail-on", "info")
	m.commit()
	m.write(map[string]string{".gitignore": "*.local.json"})
	for _, paths := range [][]string{nil, {"."}} {
		wantEqual(t, m.findings(1, paths...), localFile+":local-file-in-git")
	}
	m.git("rm", "-q", "--cached", localFile)
	wantEqual(t, m.findings(0))
}

func TestConfigSuppressesAndSaysSo(t *testing.T) {
	m := newMachine(t, map[string]string{projectFile: broken, configFile: `{"checks": {"invalid-json": "off"}}`})
	out, _ := m.run(exitOK, "check")
	wantContains(t, out, "1 suppressed")
	wantEqual(t, m.findings(1, "--no-config"), projectFile+":invalid-json")
}

func TestSavedFormsGiveTheSameFindings(t *testing.T) {
	m := newMachine(t, nil)
	for name, data := range map[string]string{
		"BOM": source.UTF8WithBOM.Encode(broken), "UTF-16": source.UTF16LE.Encode(strings.ReplaceAll(broken, "\n", "\r\n")),
		"tabs": strings.ReplaceAll(broken, "  ", "\t"), "one line": strings.ReplaceAll(broken, "\n", ""),
	} {
		m.write(map[string]string{projectFile: data})
		wantEqual(t, m.findings(1), projectFile+":invalid-json")
		m.run(exitOK, "check", "--fix")
		text, encoding := source.Decode(data)
		if m.read(projectFile) != encoding.Encode(strings.Replace(text, ",]", "]", 1)) {
			t.Errorf("%s: the fix changed more than the comma: %q", name, m.read(projectFile))
		}
	}
}

func TestRefusalsNameTheirCause(t *testing.T) {
	m := newMachine(t, nil)
	for cause, text := range map[string]string{
		"saved as UTF-16 BE":  source.UTF16BE.Encode(repaired),
		"larger than 2 MiB":   repaired + strings.Repeat(" ", vfs.MaxFileSize),
		"nesting deeper than": strings.Repeat("[", vfs.MaxFileSize),
		"more faults follow":  "[" + strings.Repeat("'a' ", 100_000),
	} {
		m.write(map[string]string{projectFile: text})
		out, _ := m.run(exitFindings, "check", "--all")
		wantContains(t, out, cause)
	}
	m.commit()
	m.write(map[string]string{projectFile: strings.Repeat("[", 1000)})
	for _, args := range [][]string{{"effective"}, {"can", "Read(a)"}, {"diff"}} {
		_, stderr := m.run(exitFailure, args...)
		wantContains(t, stderr, "cannot analyse")
	}
	m.must(os.Remove(m.path(projectFile)))
	m.link("settings.json", projectFile)
	wantEqual(t, m.findings(1), projectFile+":unreadable-file")
}

func TestNoFormatShowsSecretsOrObeysText(t *testing.T) {
	const credential = "h4Jd9sL2xN7bV5cM"
	m := newMachine(t, map[string]string{
		projectFile: `{"env": {"A_TOKEN": "` + credential + `"}, "\u001b[2J\n::error::[x](1)": 1, "permissions": {"allow": [` +
			`"Bash(x --token ` + credential + `)", "Bash(x --token ` + credential + `)", "bash(PASSWORD=` + credential + ` x)",]}}` +
			" // \x1b[2J] API_KEY=" + credential,
		"../home/.claude.json": `{"oauth": ` + credential + `}`,
	})
	m.link("../../home/.claude.json", localFile)
	for _, args := range []string{"--format=text", "--format=json", "--format=github", "--format=sarif", "--diff"} {
		out, stderr := m.run(exitFindings, "check", args)
		if out += stderr; strings.Contains(out, credential[:8]) || strings.Contains(out, "\x1b") || strings.Contains(out, "\n::error::") {
			t.Errorf("%s shows:\n%s", args, out)
		}
	}
}

func TestGitHubAnnotationsStartFromTheCheckout(t *testing.T) {
	m := newMachine(t, map[string]string{"a,b/" + projectFile: broken})
	m.git("init", "-q")
	out, _ := m.run(exitFindings, "check", "-C", m.path("a,b"), "--format", "github")
	wantContains(t, out, "::error title=invalid-json,file=a%2Cb/.claude/settings.json,line=3,endLine=3,col=26,endColumn=27::a,b/.claude/settings.json:3:26: trailing comma", " [invalid-json]\n")
}

func TestSARIFMeetsItsSchema(t *testing.T) {
	schema := sarifSchema(t)
	m := newMachine(t, map[string]string{projectFile: `{"permissions": {"allow": ["Bash(rm a)",], "deny": ["Bash(rm *)"]}}`, userFile: broken})
	out, _ := m.run(exitFindings, "check", "--format", "sarif")
	var document any
	m.must(json.Unmarshal([]byte(out), &document))
	m.must(schema.Validate(document))

	log, err := sarif.FromString(out)
	m.must(err)
	var uris []string
	for _, result := range log.Runs[0].Results {
		uris = append(uris, *result.Locations[0].PhysicalLocation.ArtifactLocation.URI)
	}
	if len(uris) < 2 || !strings.HasPrefix(uris[0], "file:///") || uris[1] != projectFile {
		t.Errorf("the results are in %q", uris)
	}
}

// sarifSchema compiles the OASIS schema, which go-sarif carries as an unexported constant.
func sarifSchema(t *testing.T) *jsonschema.Schema {
	if _, err := exec.LookPath("go"); err != nil {
		t.Skip("the go command, which finds the schema, is not installed")
	}
	dir, err := exec.Command("go", "list", "-f", "{{.Dir}}", reflect.TypeFor[sarif.Report]().PkgPath()).Output()
	if err != nil {
		t.Fatal(err)
	}
	code, err := os.ReadFile(filepath.Join(strings.TrimSpace(string(dir)), "schema.go"))
	if err != nil {
		t.Fatal(err)
	}
	return jsonschema.MustCompileString("sarif.json", string(code[bytes.IndexByte(code, '`')+1:bytes.LastIndexByte(code, '`')]))
}

func TestExplain(t *testing.T) {
	m := newMachine(t, nil)
	list, _ := m.run(exitOK, "explain")
	page, _ := m.run(exitOK, "explain", "invalid-json")
	_, refusal := m.run(exitFailure, "explain", "nothing")
	wantContains(t, list, "invalid-json", "unused-ignore")
	wantContains(t, page, "strict JSON", `"Read(.env)",]`)
	wantContains(t, refusal, "no check is called")
}
