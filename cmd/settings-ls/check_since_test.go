package main

import (
	"os"
	"strings"
	"testing"
)

const (
	deadDeny   = `{"permissions": {"deny": ["Write(.env)", "Bash(rm *)"]}}`
	guardFile  = ".claude/hooks/guard.sh"
	shellGuard = `{"hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [{"type": "command", "command": "sh \"$CLAUDE_PROJECT_DIR\"/.claude/hooks/guard.sh"}]}]}}`
	lostReason = "#!/bin/sh\nif grep -q rm; then\n  echo \"no rm\"\n  exit 2\nfi\n"
	badSkill   = "---\nname: ship\ndescription: Ships the build\nallowed_tools: Bash(make *)\n---\nRun the release and report what it says.\n"
	// gone, as the text of a file or folder, deletes it.
	gone = "\x00"
)

func (m *machine) change(files map[string]string) {
	m.t.Helper()
	for name, text := range files {
		if text == gone {
			m.must(os.RemoveAll(m.path(name)))
		} else {
			m.write(map[string]string{name: text})
		}
	}
}

func TestSinceReportsWhatTheChangeBrought(t *testing.T) {
	type files = map[string]string
	const manifest = `{"name": "p", "hooks": "./.claude/hooks/all.json"}`
	for name, test := range map[string]struct {
		before, after files
		want          []string
	}{
		"no change": {files{projectFile: deadDeny}, nil, nil},
		"moved, respelt and reformatted": {
			files{projectFile: deadDeny},
			files{projectFile: "\ufeff{\r\n\"model\": \"opus\",\r\n\"permissions\": {\"deny\": [\r\n\"Bash(rm *)\",\r\n\"Write(\\u002eenv)\"]}}"}, nil,
		},
		"a count in the message": {files{projectFile: broken}, files{projectFile: strings.Replace(broken, "[", `["Read(k)", `, 1)}, nil},
		"a line in the message": {
			files{projectFile: `{"env": {"A": "1"}, "env": {"B": "1"}}`}, files{projectFile: "{\n\n" + `"env": {"A": "1", "C": "1"},` + "\n" + `"env": {"B": "1"}}`}, nil,
		},
		"another mistake":         {files{projectFile: deadDeny}, files{projectFile: strings.Replace(deadDeny, "[", `["Write(k)", `, 1)}, []string{projectFile + ":ignored-specifier"}},
		"one mistake for another": {files{projectFile: deadDeny}, files{projectFile: strings.Replace(deadDeny, ".env", "k", 1)}, []string{projectFile + ":ignored-specifier"}},
		"renamed and reformatted": {
			files{"a/" + projectFile: deadDeny}, files{"a/" + projectFile: gone, "b/" + projectFile: strings.ReplaceAll(deadDeny, " \"", "\n\"")}, nil,
		},
		"renamed and copied": {
			files{"a/" + projectFile: deadDeny}, files{"a/" + projectFile: gone, "b/" + projectFile: deadDeny, "c/" + projectFile: deadDeny},
			[]string{"c/" + projectFile + ":ignored-specifier"},
		},
		"a renamed skill":   {files{".claude/skills/a/SKILL.md": badSkill}, files{".claude/skills/a/SKILL.md": gone, ".claude/skills/b/SKILL.md": badSkill + "More.\n"}, nil},
		"a renamed project": {files{"a/.claude/skills/a/SKILL.md": badSkill}, files{"a": gone, "b/.claude/skills/a/SKILL.md": badSkill}, nil},
		"a deleted folder":  {files{projectFile: shellGuard, guardFile: lostReason}, files{".claude/hooks": gone}, []string{projectFile + ":missing-script"}},
		"renamed beside its twin": {
			files{"a/.claude/example.json": deadDeny, "a/" + projectFile: deadDeny}, files{"a": gone, "b/.claude/example.json": deadDeny, "b/" + projectFile: deadDeny}, nil,
		},
		"a renamed plugin": {
			files{"a/.claude-plugin/plugin.json": manifest, "a/.claude/hooks/all.json": broken},
			files{"a": gone, "b/.claude-plugin/plugin.json": manifest, "b/.claude/hooks/all.json": broken}, nil,
		},
		"a new skill": {
			files{".claude/skills/a/SKILL.md": badSkill}, files{".claude/skills/b/SKILL.md": badSkill}, []string{".claude/skills/b/SKILL.md:misspelt-key"},
		},
		"a reformatted script": {files{projectFile: shellGuard, guardFile: lostReason}, files{guardFile: strings.NewReplacer("  ", "\t", `"`, "'", "if", "\nif").Replace(lostReason)}, nil},
		"a script's second copy": {
			files{projectFile: shellGuard, guardFile: lostReason}, files{guardFile: lostReason + lostReason}, []string{guardFile + ":hook-reason-lost"},
		},
		"a script that becomes a hook": {files{projectFile: deadDeny, guardFile: lostReason}, files{projectFile: shellGuard}, []string{guardFile + ":hook-reason-lost"}},
		"a deleted script":             {files{projectFile: shellGuard, guardFile: lostReason}, files{guardFile: gone}, []string{projectFile + ":missing-script"}},
		"more severe": {
			files{projectFile: `{"permissions": {"deny": ["Write(.env)", "Edit(.env)"]}}`}, files{projectFile: deadDeny}, []string{projectFile + ":ignored-specifier"},
		},
		"less severe": {files{projectFile: deadDeny}, files{configFile: `{"checks": {"ignored-specifier": "warning"}}`}, nil},
		"no longer suppressed": {
			files{projectFile: deadDeny, configFile: `{"checks": {"ignored-specifier": "off"}}`}, files{configFile: "{}"}, []string{projectFile + ":ignored-specifier"},
		},
		"a broken expectation": {
			files{projectFile: deadDeny, configFile: `{"expect": {"deny": ["Bash(rm a)", "Bash(sudo a)"]}}`}, files{projectFile: "{}"}, []string{configFile + ":failed-expectation"},
		},
		"an ignored file": {files{".gitignore": "*.local.json"}, files{localFile: broken}, nil},
		"a finding that an ignored file causes": {
			files{".gitignore": "*.local.json", projectFile: `{"permissions": {"allow": ["Bash(make a)"]}}`, localFile: `{"permissions": {"deny": ["Bash(make *)"]}}`}, nil, nil,
		},
		"a local file that was tracked": {files{localFile: repaired}, nil, nil},
	} {
		t.Run(name, func(t *testing.T) {
			m := newMachine(t, test.before)
			m.commit()
			m.change(test.after)
			wantEqual(t, m.findings(min(len(test.want), 1), "--since", "HEAD", "--fail-on", "info", "."), test.want...)
			if len(test.want) == 0 {
				m.findings(1, "--fail-on", "info", ".") // there was something to leave out
			}
		})
	}
}

func TestSincePointsAtTheNewCopy(t *testing.T) {
	hook := func(command string) string {
		return `{"hooks": [{"type": "command", "command": "` + command + `", "timeout": 30000}]}`
	}
	m := newMachine(t, map[string]string{projectFile: `{"hooks": {"Stop": [` + hook("make a") + `]}}`})
	m.commit()
	m.write(map[string]string{projectFile: `{"hooks": {"Stop": [` + "\n" + hook("make b") + ",\n" + hook("make a") + `]}}`})
	out, _ := m.run(exitFindings, "check", "--since", "HEAD")
	wantContains(t, out, "settings.json:2:", "1 warning in 1 file.", "--since left out 1 old finding.")
}

func TestSinceCountsWhatItLeavesOut(t *testing.T) {
	m := newMachine(t, map[string]string{"sub/" + projectFile: deadDeny, "sub/a.txt": "", userFile: broken, managedFile: broken})
	m.commit()
	for _, args := range [][]string{{"-C", m.path("sub")}, {"sub/" + projectFile, userFile, managedFile}} {
		out, _ := m.run(exitOK, append([]string{"check", "--since", "HEAD"}, args...)...)
		wantContains(t, out, "No new findings in 3 files. --since left out 1 old finding, and 2 findings in files that are ignored or outside the repository.")
	}
	out, _ := m.run(exitOK, "check", "--since", "HEAD", "--format", "json", "sub", userFile)
	wantContains(t, out, `"diagnostics": []`, `"old": 1`, `"outside": 1`)
}

func TestSinceFollowsANamedLayerThroughARename(t *testing.T) {
	m := newMachine(t, map[string]string{"claude.json": deadDeny})
	m.commit()
	m.git("mv", "claude.json", "mine.json")
	m.findings(1, "--as", "user", "mine.json")
	wantEqual(t, m.findings(0, "--since", "HEAD", "--as", "user", "mine.json"))
}

func TestSinceReadsUnchangedFilesAsCheckedOut(t *testing.T) {
	m := newMachine(t, map[string]string{
		projectFile: strings.Replace(shellGuard, `sh \"`, `\"`, 1), guardFile: "#!/bin/sh\r\nexit 0\r\n", ".gitattributes": "*.sh eol=crlf\n",
	})
	m.must(os.Chmod(m.path(guardFile), 0o755))
	m.commit()
	wantEqual(t, m.findings(1), projectFile+":script-cannot-run")
	wantEqual(t, m.findings(0, "--since", "HEAD"))
}

func TestSinceFixesOnlyWhatIsNew(t *testing.T) {
	const old = `{"permissions": {"allow": ["Bash(make *)", "Bash(make a)"]}}`
	m := newMachine(t, map[string]string{projectFile: old})
	m.commit()
	m.run(exitOK, "check", "--since", "HEAD", "--diff")
	m.write(map[string]string{projectFile: strings.Replace(old, "]", `, "Bash(make b)",]`, 1)})
	m.run(exitFailure, "check", "--since", "nowhere", "--fix")
	m.run(exitFindings, "check", "--since", "HEAD", "--diff")
	m.run(exitOK, "check", "--since", "HEAD", "--fix", "--fail-on", "info")
	wantEqual(t, []string{m.read(projectFile)}, old)
}

func TestSinceRevisions(t *testing.T) {
	m := newMachine(t, map[string]string{projectFile: deadDeny})
	refused := func(revision, cause string) {
		t.Helper()
		_, stderr := m.run(exitFailure, "check", "--since", revision)
		wantContains(t, stderr, cause)
	}
	refused("HEAD", "no git repository")
	m.git("init", "-q", "-b", "main")
	m.findings(1, "--since", "HEAD")
	m.commit()
	refused("", "empty revision")
	refused("main..HEAD", "not the range")
	refused("nowhere", `unknown revision "nowhere"`)

	// What main has mended since the fork is not new on the branch.
	m.git("branch", "topic")
	m.write(map[string]string{projectFile: "{}"})
	m.commit()
	m.git("checkout", "-q", "topic")
	m.findings(0, "--since", "main")
	m.write(map[string]string{"a/" + projectFile: broken})
	m.commit()
	m.findings(0, "--since", "HEAD", ".")
	wantEqual(t, m.findings(1, "--since", "main", "."), "a/"+projectFile+":invalid-json")

	m.git("clone", "-q", "--depth", "1", "--no-local", ".", "../shallow")
	m.repo = m.path("../shallow")
	m.findings(0, "--since", "HEAD", ".")
	refused("origin/main", "git fetch --unshallow")
}
