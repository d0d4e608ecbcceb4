package lsp

import (
	"fmt"
	"testing"

	"go.lsp.dev/uri"

	"settings-ls/analysis"
	"settings-ls/analysis/conformance"
	"settings-ls/analysis/settings"
	"settings-ls/analysis/target"
	"settings-ls/analysis/vfs"
)

const (
	skillFile = repo + "/.claude/skills/ship/SKILL.md"
	skillText = "---\ndescription: d\nallowed-tools: Bash(make test)\n---\nmodel: opus\n"
	denyMake  = `{"permissions": {"deny": ["Bash(make *)"]}}`
)

func TestFrontMatter(t *testing.T) {
	e := newEditor(t)
	e.start(capable)
	e.open(skillFile, skillText)
	e.wantPublished(skillFile)
	e.wantAll(e.answer("textDocument/hover", e.at(skillFile, 2, 18)), "allow rule")
	e.wantAll(e.answer("textDocument/completion", e.at(skillFile, 2, 17)), `"label":"Grep"`)

	e.write(projectFile, denyMake)
	e.await(publish)
	if at := e.wantPublished(skillFile, "shadowed-rule")[0].Range; at != between(2, 15, 2, 30) {
		t.Errorf("the finding is at %v", at)
	}
	e.replace(skillFile, skillText+"token: ghp_"+"Zq8Lm3Xw7Rt2Kv9Bn4Hc6Jd1Fs5Gy0PaUeWi\n")
	e.wantPublished(skillFile, "shadowed-rule")
	body := e.at(skillFile, 4, 7)
	body["range"], body["context"] = between(4, 0, 5, 9), object{"diagnostics": []any{}}
	for method, want := range map[string]string{"hover": "null", "completion": `{"isIncomplete":false,"items":[]}`, "codeAction": "[]", "documentSymbol": "[]"} {
		if got := e.answer("textDocument/"+method, body); got != want {
			t.Errorf("%s in the body gives %s", method, got)
		}
	}
	e.open(projectFile, `{}`)
	e.wantPublished(skillFile)
	e.replace(skillFile, "\n"+skillText)
	e.wantPublished(skillFile, "invalid-front-matter")
}

func TestSettingsFollowAgents(t *testing.T) {
	const agentFile = repo + "/.claude/agents/a.md"
	named := func(name string) string { return "---\nname: " + name + "\ndescription: d\n---\n" }
	e := newEditor(t)
	e.write(agentFile, named("reviewer"))
	e.start(`{}`)
	e.open(projectFile, `{"agent": "reviewer"}`)
	e.wantPublished(projectFile)
	e.write(agentFile, named("reviewers"))
	e.await(publish)
	if found := e.published()[e.uri(projectFile)]; len(found) != 1 {
		t.Fatalf("after a change on disk: %v", found)
	}
	e.open(agentFile, named("reviewers"))
	e.replace(agentFile, named("reviewer"))
	e.wantPublished(projectFile)
}

func TestWhichNeighboursAreServed(t *testing.T) {
	const badYAML, badJSON = "---\nname: a\n  b: [\n---\n", `{"a": 1,}`
	e := newEditor(t)
	e.write(repo+"/tool/.claude-plugin/plugin.json", `{"name": "tool"}`)
	e.write(repo+"/shared/linked/SKILL.md", "")
	e.write(skillFile, skillText)
	conformance.Link(t, e.path(repo+"/shared/linked"), e.path(repo+"/.claude/skills/linked"))
	e.start(`{}`)
	for text, names := range map[string][]string{
		badYAML: {repo + "/README.md", repo + "/.claude/CLAUDE.md", repo + "/.claude/skills/ship/notes.md", repo + "/agents/a.md", repo + "/tool/README.md"},
		badJSON: {repo + "/package.json", repo + "/.claude/launch.json", repo + "/hooks/hooks.json"},
	} {
		for _, name := range names {
			e.open(name, text)
		}
	}
	if published := e.published(); len(published) > 0 {
		t.Errorf("other files get %v", published)
	}
	for _, name := range []string{skillFile, repo + "/shared/linked/SKILL.md", repo + "/web/.claude/commands/c.md", "home/.claude/agents/a.md", repo + "/tool/agents/a.md"} {
		e.open(name, badYAML)
		e.wantPublished(name, "invalid-front-matter")
	}
	for _, name := range []string{repo + "/.mcp.json", "managed/managed-mcp.json", repo + "/tool/hooks/hooks.json"} {
		e.open(name, badJSON)
		if found := e.published()[e.uri(name)]; len(found) == 0 {
			t.Errorf("%s has no finding", name)
		}
	}
}

// BenchmarkKeystroke checks the open files of a project with 400 skills after an edit.
func BenchmarkKeystroke(b *testing.B) {
	const settingsFile, first = "/repo/.claude/settings.json", "/repo/.claude/skills/s0/SKILL.md"
	for name, edit := range map[string]struct{ path, format string }{
		"settings":     {settingsFile, `{"permissions": {"deny": ["Bash(make t%d)"]}}`},
		"front matter": {first, "---\nallowed-tools: Bash(make t%d)\n---\n"},
		"body":         {first, skillText + "%d"},
	} {
		disk := vfs.NewMemory()
		f := newFiles(analysis.Workspace{Env: settings.Env{FS: disk, Target: target.On(target.Linux), Home: "/home/dev", Dir: "/repo"}})
		for i := range 400 {
			disk.WriteFile(fmt.Sprintf("/repo/.claude/skills/s%d/SKILL.md", i), skillText, 0o644)
		}
		f.open(uri.File(settingsFile), 1, denyMake)
		for i := range 10 {
			f.open(uri.File(fmt.Sprintf("/repo/.claude/skills/s%d/SKILL.md", i)), 1, skillText)
		}
		b.Run(name, func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				f.edit(f.bufferAt(edit.path), 2, []change{{Text: fmt.Sprintf(edit.format, i)}})
				for _, open := range f.buffers {
					f.analyse(open).found()
				}
			}
		})
	}
}
