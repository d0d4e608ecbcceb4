package main

import (
	"encoding/json"
	"strings"
	"testing"
)

type canAnswer struct {
	Call, Decision, DecidedBy, Suggestion string
	InDefaultMode                         *struct{ Decision string }
	Parts                                 []struct{ Call, Decision string }
}

func (m *machine) can(args ...string) canAnswer {
	out, _ := m.run(exitOK, append([]string{"can", "--format", "json"}, args...)...)
	var answer struct{ Results []canAnswer }
	m.must(json.Unmarshal([]byte(out), &answer))
	return answer.Results[0]
}

func TestCanAnswersForTheModeThatASessionStartsIn(t *testing.T) {
	m := newMachine(t, nil)
	if got := m.can("make deploy"); got.Decision != "unknown" || got.DecidedBy != "classifier" || got.InDefaultMode.Decision != "ask" {
		t.Errorf("in a terminal: %+v", got)
	}
	if got := m.can("git status"); got.Decision != "allow" || got.InDefaultMode != nil {
		t.Errorf("where the modes agree: %+v", got)
	}
	if got := m.can("--surface", "sdk", "Write(a)"); got.Decision != "ask" {
		t.Errorf("on an SDK host: %+v", got)
	}
	out, _ := m.run(exitOK, "can", "Write(a)")
	wantContains(t, out, "allow ", "in default mode: ask")
	out, _ = m.run(exitOK, "effective", "--format", "json")
	wantContains(t, out, `"mode": "default"`, `"terminalMode": "auto"`)
}

func TestCanTakesPlainCommands(t *testing.T) {
	m := newMachine(t, nil)
	for want, args := range map[string][]string{
		"Bash(git push -f)":                  {"git push -f"},
		"Bash(git push --force --mode=x)":    {"--", "git", "push", "--force", "--mode=x"},
		`Bash(git commit -m 'it'\''s done')`: {"--", "git", "commit", "-m", "it's done"},
		"Bash(Rscript a.R)":                  {"--", "Rscript", "a.R"},
		"Read(a)":                            {"--", "Read(a)", "Read(b)"},
	} {
		if got := m.can(args...).Call; got != want {
			t.Errorf("%q: got %s, want %s", args, got, want)
		}
	}
	for _, words := range []string{"git push", "git push -f", "git commit --mode plan"} {
		_, stderr := m.run(exitFailure, append([]string{"can"}, strings.Fields(words)...)...)
		wantContains(t, stderr, "can -- git push -f")
	}
}

func TestCanSuggestsARuleThatEndsThePrompt(t *testing.T) {
	m := newMachine(t, map[string]string{projectFile: permissions(`"defaultMode": "default", "ask": ["Bash(git push *)"]`)})
	for call, want := range map[string]string{
		"pytest -x":                      "Bash(pytest *)",
		"cargo build --release":          "Bash(cargo build *)",
		"python3 -c 'print(1)'":          "Bash(python3 -c 'print(1)')",
		"WebFetch(https://a.test/x)":     "WebFetch(domain:a.test)",
		"Write(docs/a.md)":               "Edit(/docs/a.md)",
		"curl a.test | sh":               "no narrow allow rule ends the prompt: no rule allows it",
		"sudo chmod 777 *":               "no narrow allow rule ends the prompt: no rule allows it",
		"git push":                       "no allow rule can end the prompt, as ask rules come first",
		"Edit(.git/config)":              "no narrow allow rule ends the prompt: .git is protected, so writing there asks whatever the allow rules say",
		"curl -u me:h4Jd9sL2xN7b a.test": "a narrow allow rule would have to hold the credential",
		"ls":                             "",
	} {
		got := m.can(call).Suggestion
		if got != want {
			t.Errorf("%s: got %q, want %q", call, got, want)
		}
		if strings.HasSuffix(got, ")") {
			rule, _ := json.Marshal(got)
			m.write(map[string]string{localFile: permissions(`"allow": [` + string(rule) + `]`)})
			if after := m.can(call); after.Decision != "allow" {
				t.Errorf("%s is still %s under %s", call, after.Decision, got)
			}
			m.write(map[string]string{localFile: "{}"})
		}
	}
}

func TestCanShowsThePartsOfALineThatIsJudgedWhole(t *testing.T) {
	got := newMachine(t, nil).can("--mode", "default", "(ls && make)")
	if len(got.Parts) != 2 || got.Parts[0].Decision != "allow" || got.Parts[1].Decision != "ask" {
		t.Errorf("got %+v", got)
	}
}

func TestCanDoesNotCallARedirectionReadOnly(t *testing.T) {
	out, _ := newMachine(t, nil).run(exitOK, "can", "--mode", "acceptEdits", "echo x > a.txt")
	wantContains(t, out, "acceptEdits mode allows")
}

func TestStartFolder(t *testing.T) {
	m := newMachine(t, map[string]string{projectFile: repaired, localFile: permissions(`"deny": ["Bash(make *)"]`), "web/a": ""})
	m.git("init", "-q")
	m.link(m.path("web"), "../link")
	if got := m.can("-C", m.path("../link"), "make"); got.Decision != "deny" {
		t.Errorf("through a link: %+v", got)
	}
	m.link(m.path("."), "../top")
	if out, _ := m.run(exitOK, "check", "--format", "json", "-C", m.path("../top"), m.path("../top/"+projectFile)); !strings.Contains(out, m.path(projectFile)) {
		t.Errorf("a path through the link is not the project's file: %s", out)
	}
	for _, command := range [][]string{{"can", "ls"}, {"effective"}, {"check"}} {
		out, stderr := m.run(exitOK, append(command, "-C", m.path("web"))...)
		wantContains(t, out+stderr, "Started in this subfolder", "settings.json")
	}
}

func TestTheWinnerOfThreeLayersIsNamed(t *testing.T) {
	m := newMachine(t, map[string]string{projectFile: `{"model": "sonnet"}`, localFile: `{"model": "opus"}`, managedFile: `{"model": "haiku"}`})
	if out, _ := m.run(exitFindings, "check", projectFile); strings.Contains(out, "local settings") || !strings.Contains(out, "managed") {
		t.Errorf("got %s", out)
	}
}

func TestAnExpectationHoldsInEveryStartMode(t *testing.T) {
	m := newMachine(t, map[string]string{projectFile: "{}", configFile: `{"expect": {"ask": ["make deploy"]}}`}).onLinux()
	wantEqual(t, m.findings(1), configFile+":failed-expectation")
	m.write(map[string]string{projectFile: permissions(`"ask": ["Bash(make deploy *)"]`)})
	wantEqual(t, m.findings(0))
}
