package main

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/source"
)

func allowing(rules ...string) string {
	return `{"permissions": {"allow": ` + jsonc.Marshal(append([]string{}, rules...)) + `}}`
}

func TestTidy(t *testing.T) {
	const keptRule = `{"ignore": [{"check": "one-off-approval", "rule": "Bash(kill 4412)", "reason": "a fixed ID"}]}`
	restrictions := `, "ask": ["Bash(kill 4412)", "Bash(done)"], "deny": ["Bash(rm *)", "Bash(rm *)", "Bash(rm /tmp/tmp.k3Jx9a)", "Write(a)"]}}`
	type files = map[string]string
	tests := []struct {
		name         string
		args         []string
		before, want files // want holds the files that change
	}{
		{
			"each kind", nil,
			files{localFile: allowing("Bash(kill 31247)", "Bash(npm test *)", "Bash(npm test -- a)", "Bash(done)", "Bash(do echo $f)", "Write(a)", "Bash(make)", "Bash(make)", "Bash(rm /tmp/tmp.k3Jx9a/out)")},
			files{localFile: allowing("Bash(npm test *)", "Bash(make)")},
		},
		{
			"restrictions stay", nil,
			files{localFile: `{"permissions": {"allow": ["Bash(rm a)"]` + restrictions}, files{localFile: `{"permissions": {"allow": []` + restrictions},
		},
		{
			"a removal that would loosen", nil,
			files{localFile: allowing("Bash(make a && rm b)", "Bash(make a *)", "Bash(fi)"), userFile: `{"permissions": {"allow": ["Bash(rm *)"], "ask": ["Bash(make *)"]}}`},
			files{localFile: allowing("Bash(make a && rm b)", "Bash(make a *)")},
		},
		{"bare Bash", nil, files{localFile: allowing("Bash(make a)", "Bash", "Bash(make b)")}, nil},
		{"broad covers elsewhere", nil, files{localFile: allowing("Bash(npm run a)", "Bash(docker run a)"), userFile: allowing("Bash(npm run *)", "Bash(docker run *)")}, nil},
		{"a sound cover beside a broad one", nil, files{localFile: allowing("Bash(make a)", "Bash(make *)", "Bash")}, files{localFile: allowing("Bash(make *)", "Bash")}},
		{"a local rule that the user has", nil, files{localFile: allowing("Bash(make a)"), userFile: allowing("Bash(make *)")}, files{localFile: allowing()}},
		{
			"a shared rule stays", nil,
			files{projectFile: allowing("Bash(make a)", "Bash(just a)", "Bash(rm a)"), localFile: allowing("Bash(make *)"), managedFile: allowing("Bash(just *)"), userFile: `{"permissions": {"deny": ["Bash(rm *)"]}}`}, nil,
		},
		{"a user rule stays", []string{userFile}, files{userFile: allowing("Bash(make a)", "Bash(rm a)"), projectFile: `{"permissions": {"allow": ["Bash(make *)"], "deny": ["Bash(rm *)"]}}`}, nil},
		{"the user file unnamed", nil, files{userFile: allowing("Bash(done)")}, nil},
		{"the user file named", []string{userFile}, files{userFile: allowing("Bash(done)"), localFile: allowing("Bash(fi)")}, files{userFile: allowing()}},
		{"a folder", []string{"."}, files{"a/" + localFile: allowing("Bash(done)")}, files{"a/" + localFile: allowing()}},
		{"an ignored one-off", nil, files{localFile: allowing("Bash(kill 4412)", "Bash(kill 4413)"), configFile: keptRule}, files{localFile: allowing("Bash(kill 4412)")}},
		{"a merge is a choice", nil, files{localFile: allowing("Bash(git add a)", "Bash(git add b)", "Bash(git add c)")}, nil},
		{
			"a merge taken", []string{"--merge", "git add"},
			files{localFile: allowing("Bash(fi)", "Bash(git add a)", "Bash(make)", "Bash(git add b)", "Bash(git add -p:*)", "Bash(git add c)")}, files{localFile: allowing("Bash(git add *)", "Bash(make)")},
		},
		{
			"formatting", nil,
			files{localFile: "\ufeff{\r\n\t\"permissions\": {\"allow\": [\r\n\t\t\"Bash(fi)\",\r\n\t\t\"Bash(a)\",\r\n\t\t\"Bash(do)\",\r\n\r\n\t\t\"Bash(then)\",\r\n\t\t\"Bash(\\u0062)\",\r\n\t\t\"Bash(done)\",\r\n\t\t\"Bash(else)\"\r\n\t]}\r\n}"},
			files{localFile: "\ufeff{\r\n\t\"permissions\": {\"allow\": [\r\n\t\t\"Bash(a)\",\r\n\r\n\t\t\"Bash(\\u0062)\"\r\n\t]}\r\n}"},
		},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			m := newMachine(t, test.before)
			wantFiles := func(changed files) {
				t.Helper()
				for name, want := range test.before {
					if text, ok := changed[name]; ok {
						want = text
					}
					if got := m.read(name); got != want {
						t.Errorf("%s is %q\nwant %q", name, got, want)
					}
				}
			}
			m.run(0, append([]string{"tidy"}, test.args...)...)
			wantFiles(nil)
			m.run(0, append([]string{"tidy", "--write"}, test.args...)...)
			wantFiles(test.want)
		})
	}
}

func TestTidyTreatsACommittedLocalFileAsShared(t *testing.T) {
	m := newMachine(t, map[string]string{localFile: allowing("Bash(make a)", "Bash(just a)"), userFile: allowing("Bash(make *)"), projectFile: allowing("Bash(just *)")})
	m.commit()
	m.run(0, "tidy", "--write")
	wantEqual(t, []string{m.read(localFile)}, allowing("Bash(make a)"))
}

func TestTidyKeepsWhatWorksOnAnotherTarget(t *testing.T) {
	rules := allowing(`Edit(C:\work\**)`, "Edit(/src/**)", "Edit(src/**)") // 2.1.198 matches the last at any depth
	m := newMachine(t, map[string]string{projectFile: rules, configFile: `{"targets": {"claudeCode": "2.1.198", "os": ["linux", "windows"]}}`})
	m.run(0, "tidy", "--write")
	wantEqual(t, []string{m.read(projectFile)}, rules)
}

func TestTidyWritesNoPolicyExport(t *testing.T) {
	export := strings.Replace(denying("Bash(done)"), "deny", "allow", 1)
	m := newMachine(t, map[string]string{"a.plist": export})
	m.run(exitFailure, "tidy", "--write", "--as", "managed", "a.plist")
	wantEqual(t, []string{m.read("a.plist")}, export)
}

func TestTidyLeavesABrokenFileAlone(t *testing.T) {
	for _, broken := range []string{`{"permissions": {"allow": ["Bash(done)",]}}`, `{"permissions": {"allow": ["Bash(done)"], "deny": 1}}`} {
		m := newMachine(t, map[string]string{localFile: broken, projectFile: allowing("Bash(fi)")})
		_, errs := m.run(2, "tidy", "--write")
		wantContains(t, errs, "settings.local.json is left alone")
		wantEqual(t, []string{m.read(localFile), m.read(projectFile)}, broken, allowing())
	}
}

func TestTidyShowsReasonsAndNoSecrets(t *testing.T) {
	const token = "ghp_" + "R7kq2Lm9Xw4Tb8Zc1Vn5Hs3Jd6Fg0YpAeUoI"
	m := newMachine(t, map[string]string{localFile: allowing(
		"Bash(TOKEN="+token+" kill 4412)", "Bash(do curl -u me:hunter2x a)", "Write(a\x1b)", "Bash(echo "+token+")", "Bash(echo a)", "Bash(echo b)",
	), userFile: allowing("Bash(fi)")})
	text, notes := m.run(0, "tidy")
	asJSON, _ := m.run(0, "tidy", "--format", "json")
	wantContains(t, text, "it names a process ID", "a piece of a longer shell command", "if you need it, write `Edit(a", "--merge 'echo'", "3 allow rules can go")
	wantContains(t, notes, "has 1 allow rule that can go")
	if all := text + asJSON; strings.Contains(all, token) || strings.Contains(all, "hunter2x") || strings.Contains(all, "\x1b") {
		t.Errorf("a secret or a control character shows:\n%s", all)
	}
	_, errs := m.run(2, "tidy", "--write", "--merge", "kill")
	wantContains(t, errs, "no such rule is proposed")
	wantContains(t, m.read(localFile), "kill 4412")
}

type tidyReport struct {
	Files []struct {
		Removals []struct{ Rule string }
		Merges   []struct{ Rule string }
	}
}

func (m *machine) tidyReport(args ...string) (report tidyReport) {
	m.t.Helper()
	out, _ := m.run(0, append([]string{"tidy", "--format", "json"}, args...)...)
	m.must(json.Unmarshal([]byte(out), &report))
	return report
}

func TestTidyProposesOnlyHarmlessPrefixes(t *testing.T) {
	var rules []string
	for _, prefix := range []string{"git status", "git log", "git diff", "rm", "curl", "git push", "git", "npm test", "npm publish", "python", "find", "rg", "sed", "make", "sudo ls", "CI=1 ls", "gh pr view", "./ls", "unknown"} {
		rules = append(rules, "Bash("+prefix+" a)", "Bash("+prefix+" b)", "Bash("+prefix+" c)")
	}
	m := newMachine(t, map[string]string{localFile: allowing(append(rules, "Bash(wc a)", "Bash(wc b)", "Bash(wc c && rm c)")...)})
	if merges := m.tidyReport().Files[0].Merges; len(merges) != 1 || merges[0].Rule != "Bash(git status *)" {
		t.Errorf("proposed %v", merges)
	}
}

func TestTidySettlesAndLoosensNothing(t *testing.T) {
	pool := []string{
		"Bash", "Bash(*)", "Bash(make *)", "Bash(make:*)", "Bash(make a)", "Bash(make a *)", "Bash(make a && rm b)", "Bash(kill *)", "Bash(kill 4412)", "Bash(kill 4412:*)", "Bash(kill 4412 a)", "Bash(done)", "Bash(rm b)", "Bash(rm *)",
		"Bash(python *)", "Bash(python:*)", "Bash(python a.py *)", "Bash(python a.py b)", "Bash(docker *)", "Bash(docker run *)", "Bash(docker run a)", "bash(make a)", "Write(a)", "Edit(a)", "Edit(*)", "Edit(.git/a)", "Read(a/**)", "Read(a/b)", "Read(!b)",
	}
	random, removed := rand.New(rand.NewPCG(1, 1)), 0
	some := func(most int) string {
		rules := []string{}
		for range random.IntN(most + 1) {
			rules = append(rules, pool[random.IntN(len(pool))])
		}
		return jsonc.Marshal(rules)
	}
	m := newMachine(t, nil)
	decisions := func() (strictness []int) {
		out, _ := m.run(0, "can", "--mode", "default", "--format", "json", "make a", "make a && rm b", "rm b", "kill 4412", "python a.py b", "docker run a", "Edit(a)", "Read(a/b)")
		for _, result := range jsonc.Parse(source.NewFile("", out)).Root.Get("results").Children {
			strictness = append(strictness, slices.Index([]string{"allow", "unknown", "ask", "deny"}, result.Get("decision").Text))
		}
		return strictness
	}
	for range 100 {
		before := map[string]string{}
		for _, name := range []string{userFile, projectFile, localFile} {
			before[name] = fmt.Sprintf(`{"permissions": {"allow": %s, "ask": %s, "deny": %s}}`, some(9), some(1), some(1))
		}
		m.write(before)
		was := decisions()
		for _, file := range m.tidyReport("--write", localFile, projectFile, userFile).Files {
			removed += len(file.Removals)
		}
		for _, file := range m.tidyReport(localFile, projectFile, userFile).Files {
			if len(file.Removals) > 0 {
				t.Fatalf("a second run removes %v from %v", file.Removals, before)
			}
		}
		const oneOff = 3
		for i, is := range decisions() {
			if is < was[i] || is > was[i] && i != oneOff {
				t.Fatalf("call %d turns from %d to %d in %v", i, was[i], is, before)
			}
		}
	}
	if removed < 300 {
		t.Errorf("only %d rules were removed, which tests little", removed)
	}
}
