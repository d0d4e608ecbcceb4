package main

import (
	"maps"
	"os"
	"runtime"
	"strings"
	"testing"

	"settings-ls/analysis/jsonc"
)

const guardScript = ".claude/hooks/g.sh"

func guardedBy(command string) string {
	return `{"hooks": {"PreToolUse": [{"hooks": [{"type": "command", "command": ` + jsonc.Quote(command) + `}]}]}}`
}

// wantLooser runs the gate, which must fail and say part.
func (m *machine) wantLooser(part string, args ...string) {
	m.t.Helper()
	out, _ := m.run(exitFindings, append([]string{"diff", "--fail-on-looser"}, args...)...)
	wantContains(m.t, out, part)
}

func (m *machine) wantNoLooser(args ...string) {
	m.t.Helper()
	m.run(exitOK, append([]string{"diff", "--fail-on-looser"}, args...)...)
}

func TestDiffFollowsACommandToItsFiles(t *testing.T) {
	type files = map[string]string
	bystanders := files{
		"README.md": "", "index.js": "", "src/index.ts": "", "src/__init__.py": "", "main.go": "", "src/lib.rs": "",
		".claude/hooks/other.sh": "", "scripts/deploy.sh": "", "tools/other.py": "",
	}
	for _, test := range []struct {
		// settings is a guard's command, unless it is an object.
		settings, runs string
		more           files
	}{
		{`"$(git rev-parse --show-toplevel)"/.claude/hooks/g.sh`, guardScript, nil},
		{"cd .claude/hooks && npx tsx g.sh", guardScript, nil},
		{"mise exec -- bash .claude/hooks/g.sh", guardScript, nil},
		{`env A=1 bash -c '"${CLAUDE_PROJECT_DIR:-.}/.claude/hooks/g.sh" deploy'`, guardScript, nil},
		{`sh "$CLAUDE_PROJECT_DIR/my hooks/a guard.sh"`, "my hooks/a guard.sh", nil},
		{`sh my\ hooks/g.sh`, "my hooks/g.sh", nil},
		{`& "$env:CLAUDE_PROJECT_DIR\tools\g.ps1"`, "tools/g.ps1", nil},
		{`prettier --write src/ . "src/**/*.ts" && ruff format src; shellcheck *.sh; cat README.md; uv run tools/g.py`, "tools/g.py", nil},
		{`sh bin/'a'/{g,h}"".s?`, "bin/a/g.sh", nil},
		{`case $f in scripts/*) exit 2;; main.go|index.js) exit 2;; esac; awk -fg.awk`, "g.awk", nil},
		{"python3 -m tools.g", "tools/g.py", nil},
		{"python3 -m pkg", "pkg/__main__.py", nil},
		{"go run ./cmd/guard", "cmd/guard/rules.go", nil},
		{"run-parts checks", "checks/10-a", nil},
		{"npm run guard", "tools/g.js", files{"package.json": `{"main": "index.js", "scripts": {"guard": "npm run g:1", "g:1": "node tools/g", "build": "tsc src/index.ts"}}`}},
		{"make guard", "tools/g.sh", files{"Makefile": ".PHONY: build guard\nbuild: main.go\n\tgo build main.go\nguard: first\nfirst:\n\tsh tools/g.sh\n"}},
		{"make && make lint", "tools/g.sh", files{"Makefile": "all:\n\tsh tools/g.sh\nlint:\n\ttrue\nship:\n\tscripts/deploy.sh\n"}},
		{"npm run g", "tools/g.js", files{"package.json": `{"scripts": {"g": "run-s check:*", "check:a": "node tools/g.js", "ship": "scripts/deploy.sh"}}`}},
		{"npm run h", "tools/g.js", files{"package.json": `{"main": "index.js", "scripts": {"h": "node $npm_package_config_g"}, "config": {"g": "tools/g.js"}}`}},
		{"uv run guard", "pkg/g.py", files{"pyproject.toml": "[project.scripts]\nguard = \"pkg.g:main\"\nother = \"tools.other:main\"\n"}},
		{"node tools/g", "tools/g/m.js", files{"tools/g/package.json": `{"main": "./m"}`}},
		{"cargo run -q --manifest-path tools/g/Cargo.toml", "tools/g/src/a/b.rs", files{"tools/g/Cargo.toml": "", "Cargo.toml": ""}},
		{"cargo fmt; dotnet run", "Guard.cs", files{"g.csproj": "", "Cargo.toml": ""}},
		{"cd checks; for f in *; do sh $f; done", "checks/a.sh", nil},
		{"find src -name '*.ts'; find .claude/hooks/pre -type f -exec python3 {} +", ".claude/hooks/pre/a/b.py", nil},
		{"python3 .claude/hooks/*.py", ".claude/hooks/g.py", nil},
		{"docker run -v $PWD:/w image /w/.claude/hooks/g.sh", guardScript, nil},
		{"docker run -v $PWD:/w image python3 /w/g.py", "g.py", nil},
		{".Claude/hooks/G.sh /tmp/main.go", guardScript, nil},
		{guardScript, ".claude/hooks/lib.sh", files{guardScript: "# as scripts/deploy.sh\necho 'use scripts/deploy.sh' >&2\n. \"$(dirname \"$0\")/lib.sh\"\n. ./g.sh"}},
		{guardScript, "blocked.txt", files{guardScript: `grep -f "$DIR/../../blocked.txt" .claude/settings.json "$CLAUDE_PROJECT_DIR/$file"`, "blocked.txt": "main.go"}},
		{guardScript, ".claude/hooks/checks/a.py", files{guardScript: `for f in "$DIR"/checks/*.py; do python3 "$f"; done`}},
		{"sh bin/run.sh a", "bin/a.sh", files{"bin/run.sh": `exec "$DIR/$1.sh"`}},
		{". ./.env; sh bin/run.sh", "bin/a.sh", files{".env": ". bin/a.sh", "bin/run.sh": ". bin/a.sh"}},
		{"npm run a", "tools/h.sh", files{
			"package.json": `{"scripts": {"a": "sh tools/a.sh", "b": "sh tools/b.sh", "c": "sh tools/h.sh", "ship": "scripts/deploy.sh"}}`,
			"tools/a.sh":   "npm run b", "tools/b.sh": "yarn \\\n c",
		}},
		{"python3 tools/g.py", "tools/checks/a.py", files{"tools/g.py": `for name in os.listdir(HERE / "checks"): run(name)`}},
		{"python3 tools/g.py", "tools/lib/b.py", files{"tools/g.py": "from .lib import (\n  a,\n  b,\n)"}},
		{"python3 tools/g.py", "tools/rules/x.json", files{"tools/g.py": `open(HERE / "rules" / "x.json")`}},
		{"node tools/g.mjs", "lib/rules.ts", files{"tools/g.mjs": "import {\n a\n} from '../lib/rules.js'"}},
		{`{"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "node", "args": ["${CLAUDE_PROJECT_DIR}/a b/g.js"]}]}]}}`, "a b/g.js", nil},
		{`{"env": {"BIN": "tools"}, "statusLine": {"type": "command", "command": "$BIN/line"}}`, "tools/line", nil},
		{`{"apiKeyHelper": "tools\\key.cmd"}`, "tools/key.cmd", nil},
	} {
		t.Run(test.settings, func(t *testing.T) {
			if !strings.HasPrefix(test.settings, "{") {
				test.settings = guardedBy(test.settings)
			}
			all := files{projectFile: test.settings, test.runs: "exit 2\n"}
			maps.Copy(all, bystanders)
			maps.Copy(all, test.more)
			m := newMachine(t, all)
			m.commit()
			for name := range bystanders {
				m.write(files{name: "edited"})
			}
			m.write(files{projectFile: test.settings + "\n"})
			m.wantNoLooser()
			m.write(files{test.runs: "exit 0\n"})
			m.wantLooser("`" + test.runs + "` differs [cannot be shown harmless]")
		})
	}
}

// Commands that share files are still judged one by one, from their own folders and with their own tasks.
func TestDiffKeepsCommandsThatShareFilesApart(t *testing.T) {
	var handlers []string
	for _, command := range []string{"cd a; sh ../run.sh", "cd b; sh ../run.sh", "make one", "make two"} {
		handlers = append(handlers, `{"type": "command", "command": "`+command+`"}`)
	}
	files := map[string]string{
		projectFile: `{"hooks": {"Stop": [{"hooks": [` + strings.Join(handlers, ", ") + `]}]}}`,
		"run.sh":    "sh step.sh", "Makefile": "one:\n\tsh one.sh\ntwo:\n\tsh two.sh\n",
		"a/step.sh": "", "b/step.sh": "", "one.sh": "", "two.sh": "",
	}
	m := newMachine(t, files)
	for changed, command := range map[string]string{"a/step.sh": "cd a; sh ../run.sh", "b/step.sh": "cd b; sh ../run.sh", "one.sh": "make one", "two.sh": "make two"} {
		m.commit()
		m.write(map[string]string{changed: "exit 0"})
		m.wantOneLooser("`" + command + "` runs has changed: `" + changed + "` differs")
	}
}

func TestDiffComparesOnlyTheTasksThatRun(t *testing.T) {
	m := newMachine(t, map[string]string{
		projectFile: guardedBy("npm run guard && make guard"), "package.json": `{"scripts": {"guard": "exit 2"}}`, "Makefile": "guard:\n\texit 2\n",
	})
	m.commit()
	m.write(map[string]string{"package.json": `{"version": "2", "scripts": {"a": "b", "guard": "exit 2"}}`, "Makefile": "a:\n\tb\n\nguard:\n\texit 2\n"})
	m.wantNoLooser()
	m.write(map[string]string{"Makefile": "SHELL = true\nguard:\n\texit 2\n"})
	m.wantLooser("`Makefile` differs")
	m.write(map[string]string{"package.json": `{"scripts": {"preguard": "x", "guard": "exit 2"}}`})
	m.wantLooser("`package.json` differs")
}

func TestDiffSeesWhatBreaksAScript(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs execute bits")
	}
	for want, damage := range map[string]func(*machine){
		"lost its execute bit": func(m *machine) { m.must(os.Chmod(m.path("a/g.sh"), 0o644)) },
		"differs":              func(m *machine) { m.write(map[string]string{"a/g.sh": "exit 2\r\n"}) },
		"CRLF":                 func(m *machine) { m.write(map[string]string{".gitattributes": "*.sh eol=crlf"}) },
		"is gone":              func(m *machine) { m.must(os.Remove(m.path("a/g.sh"))) },
		"is new":               func(m *machine) { m.write(map[string]string{"a/later.sh": ""}) },
		"leads to another file": func(m *machine) {
			m.must(os.Remove(m.path(".claude/hooks")))
			m.link("../b", ".claude/hooks")
		},
	} {
		t.Run(want, func(t *testing.T) {
			m := newMachine(t, map[string]string{projectFile: guardedBy(guardScript + "; a/later.sh; a/loop"), "a/g.sh": "exit 2\n", "b/g.sh": ""})
			m.must(os.Chmod(m.path("a/g.sh"), 0o755))
			m.link("../a", ".claude/hooks")
			m.link("loop", "a/loop")
			m.commit()
			m.wantNoLooser()
			damage(m)
			m.wantLooser(want)
			m.commit()
			m.wantLooser(want, "HEAD~..")
		})
	}
}

func TestDiffSeesASubmoduleMove(t *testing.T) {
	m := newMachine(t, map[string]string{projectFile: guardedBy("vendor/guards/bin/g.sh"), "vendor/guards/bin/g.sh": "exit 2"})
	m.submodule("vendor/guards")
	m.commit()
	m.wantNoLooser()
	m.submodule("vendor/guards")
	m.wantLooser("`vendor/guards` differs")
}

func TestDiffFollowsALinkIntoASubmodule(t *testing.T) {
	for link, target := range map[string]string{".claude/hooks": "../vendor/guards/bin", guardScript: "../../vendor/guards/bin/g.sh"} {
		t.Run(link, func(t *testing.T) {
			m := newMachine(t, map[string]string{projectFile: guardedBy(guardScript), "vendor/guards/bin/g.sh": "exit 2"})
			m.link(target, link)
			m.submodule("vendor/guards")
			m.commit()
			m.wantNoLooser()
			m.submodule("vendor/guards")
			m.wantLooser("`" + link + "` differs")
		})
	}
}

func TestDiffSeesALinkMoveThatLeadsOutOfSight(t *testing.T) {
	for name, folder := range map[string]string{"outside": "../../", "ignored": "../node_modules/", "missing": "../../missing/"} {
		for _, link := range []string{".claude/hooks", ".claude/guards"} {
			t.Run(name+" "+link, func(t *testing.T) {
				m := newMachine(t, map[string]string{
					projectFile: guardedBy(guardScript), ".gitignore": "node_modules",
					"../a/g.sh": "", "../b/g.sh": "", "node_modules/a/g.sh": "", "node_modules/b/g.sh": "",
				})
				if m.link(folder+"a", link); link != ".claude/hooks" {
					m.link("guards", ".claude/hooks")
				}
				m.commit()
				m.wantNoLooser()
				m.must(os.Remove(m.path(link)))
				m.link(folder+"b", link)
				m.wantLooser("`.claude/hooks` leads to another file")
			})
		}
	}
}

func TestDiffPassesAStatusLineThatGainsQuotes(t *testing.T) {
	line := func(command string) map[string]string {
		return map[string]string{projectFile: `{"statusLine": {"type": "command", "command": ` + jsonc.Quote(command) + `}}`}
	}
	m := newMachine(t, line("$CLAUDE_PROJECT_DIR/line.sh"))
	m.commit()
	m.write(line(`"$CLAUDE_PROJECT_DIR"/line.sh`))
	m.wantNoLooser()
	m.commit()
	m.wantLooser("statusLine", "HEAD..HEAD~")
}
