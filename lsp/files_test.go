package lsp

import (
	"io"
	"io/fs"
	"os"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"go.lsp.dev/protocol"

	"settings-ls/analysis/conformance"
	"settings-ls/analysis/git"
	"settings-ls/analysis/settings"
	"settings-ls/analysis/source"
	"settings-ls/analysis/vfs"
)

const (
	allowsPush = `{"permissions": {"allow": ["Bash(git push origin *)"]}}`
	deniesPush = `{"permissions": {"deny": ["Bash(git push:*)"]}}`
	shadowed   = "shadowed-rule"
)

func TestUnsavedEditsReachOtherFiles(t *testing.T) {
	e := newEditor(t)
	e.write(userFile, `{}`)
	e.start(`{}`)
	e.open(projectFile, allowsPush)
	e.wantPublished(projectFile)
	e.open(userFile, deniesPush)
	related := e.wantPublished(projectFile, shadowed)[0].RelatedInformation
	if want := (protocol.Location{URI: e.uri(userFile), Range: between(0, 26, 0, 44)}); len(related) == 0 || related[0].Location != want {
		t.Errorf("related: %v, want %v", related, want)
	}
	e.replace(userFile, deniesPush+" ")
	if _, again := e.published()[e.uri(projectFile)]; again {
		t.Error("unchanged findings were sent again")
	}
	e.notify("textDocument/didClose", e.about(userFile))
	e.wantPublished(projectFile)

	e.replace(projectFile, "{,}")
	e.wantPublished(projectFile, "invalid-json")
	e.notify("textDocument/didClose", e.about(projectFile))
	e.wantPublished(projectFile)
}

func TestUnsavedEditsReachWhatIsRemembered(t *testing.T) {
	for name, test := range map[string]struct{ settings, text, before, after string }{
		configFile:             {`{"mdoel": "opus"}`, `{"checks": {"misspelt-key": "off"}}`, "misspelt-key", ""},
		repo + "/.mcp.json":    {`{"permissions": {"deny": ["mcp__Notes"]}}`, `{"mcpServers": {"notes": {"command": "notes"}}}`, "", "dead-name-rule"},
		repo + "/package.json": {`{"permissions": {"allow": ["Bash(npm run test:*)"]}}`, `{"scripts": {"test:unit": "x"}}`, "", "narrow-rule"},
	} {
		e := newEditor(t)
		e.write(name, `{}`)
		e.write(projectFile, test.settings)
		e.start(`{}`)
		e.open(name, `{}`)
		e.open(projectFile, test.settings)
		e.wantPublished(projectFile, strings.Fields(test.before)...)
		e.replace(name, test.text)
		e.wantPublished(projectFile, strings.Fields(test.after)...)
	}
}

func TestTheStartFolderIsReadAhead(t *testing.T) {
	var calls atomic.Int32
	e := newEditor(t)
	w := &e.options.Workspace
	w.Env.FS, w.Env.Dir, w.Cache = countingDisk{calls: &calls}, e.path(repo), new(settings.Cache)
	e.write(projectFile, `{"mdoel": "opus"}`)
	e.must(Serve(strings.NewReader(""), io.Discard, e.options))
	if calls.Load() == 0 {
		t.Error("nothing was read")
	}
	e.start(`{}`)
	e.open(projectFile, "{,}")
	e.wantPublished(projectFile, "invalid-json")
}

func TestDotfileLink(t *testing.T) {
	const dotfile = "dotfiles/claude.json"
	e := newEditor(t)
	e.write(dotfile, `{}`)
	e.must(os.MkdirAll(e.path("home/.claude"), 0o755))
	conformance.Link(t, e.path(dotfile), e.path(userFile))
	e.start(`{}`)
	e.open(projectFile, allowsPush)
	e.open(dotfile, deniesPush)
	if got := e.wantPublished(projectFile, shadowed)[0].RelatedInformation[0].Location.URI; got != e.uri(dotfile) {
		t.Errorf("the rule is said to be in %s", got)
	}
	e.wantAll(e.answer(methodStatus, object{"uri": e.uri(dotfile)}), `"layer":"user"`)

	e.open(userFile, `{,}`)
	if published := e.published(); len(published[e.uri(userFile)]) != 1 || len(published[e.uri(dotfile)]) > 0 {
		t.Errorf("the link and its target share their text: %v", published)
	}
}

func TestChangesOnDisk(t *testing.T) {
	e := newEditor(t)
	e.start(`{}`)
	after := func(change func(), ids ...string) {
		t.Helper()
		change()
		e.await(publish)
		e.wantPublished(projectFile, ids...)
	}
	after(func() { e.open(projectFile, allowsPush) })
	after(func() { e.write(userFile, deniesPush) }, shadowed)
	after(func() { e.write(configFile, `{"checks": {"`+shadowed+`": "off"}}`) })
	after(func() { e.remove(configFile) }, shadowed)
	after(func() { e.write(userFile, `{}`) })
	after(func() { e.write("managed/managed-settings.d/a.json", deniesPush) }, shadowed)
	if runtime.GOOS == "windows" {
		return
	}
	after(func() {
		e.replace(projectFile, `{"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "\"$CLAUDE_PROJECT_DIR\"/a.sh"}]}]}}`)
	}, "missing-script")
	after(func() { e.write(repo+"/a.sh", "#!/bin/sh\n") }, "script-cannot-run")
	after(func() { e.must(os.Chmod(e.path(repo+"/a.sh"), 0o755)) })
}

func TestNullRangeReplacesTheWholeText(t *testing.T) {
	e := newEditor(t)
	e.start(`{}`)
	e.open(projectFile, `{,}`)
	e.send(e.change(projectFile, 2, object{"range": nil, "text": `{"model": "opus"}`}))
	e.wantPublished(projectFile)
}

func TestDeletedFileLeavesThoughStillOpen(t *testing.T) {
	e := newEditor(t)
	e.write(localFile, deniesPush)
	e.start(capable)
	e.open(localFile, deniesPush)
	e.open(projectFile, allowsPush)
	e.wantPublished(projectFile, shadowed)
	status := func() string { return e.answer(methodStatus, object{"uri": e.uri(localFile)}) }
	for _, bringBack := range []func(){func() { e.write(localFile, deniesPush) }, func() { e.replace(localFile, deniesPush+" ") }} {
		e.remove(localFile)
		if got := status(); got != "null" {
			t.Errorf("a deleted file has the status %s", got)
		}
		e.wantPublished(projectFile)
		e.wantAll(e.onlyAction(between(0, 30, 0, 30), "refactor"), "to the user file")
		bringBack()
		e.wantAll(status(), `"loaded"`)
		e.wantPublished(projectFile, shadowed)
	}
}

func TestGitIsAskedAgainOnlyAfterAChange(t *testing.T) {
	e := newEditor(t)
	e.options.Workspace.Git = func(string) git.State {
		if _, err := os.Stat(e.path(repo + "/.gitignore")); err != nil {
			return git.Tracked
		}
		return git.Ignored
	}
	e.start(`{}`)
	e.open(localFile, `{"model": "opus"}`)
	e.wantPublished(localFile, "local-file-in-git")
	e.write(repo+"/.gitignore", "*.local.json")
	e.await(publish)
	e.wantPublished(localFile)
}

type countingDisk struct {
	vfs.Disk
	calls *atomic.Int32
}

func (d countingDisk) Lstat(path string) (fs.FileInfo, error) {
	d.calls.Add(1)
	return d.Disk.Lstat(path)
}

func (d countingDisk) ReadFile(path string) (string, error) {
	d.calls.Add(1)
	return d.Disk.ReadFile(path)
}

func TestKeystrokesLeaveTheMachineAlone(t *testing.T) {
	var calls atomic.Int32
	e := newEditor(t)
	e.options.PollInterval, e.options.Workspace.Env.FS = time.Hour, countingDisk{calls: &calls}
	e.options.Workspace.Git = func(string) git.State {
		calls.Add(1)
		return git.Ignored
	}
	e.write(userFile, deniesPush)
	e.start(`{}`)
	e.open(localFile, allowsPush)
	e.wantPublished(localFile, shadowed)
	before := calls.Load()
	e.replace(localFile, allowsPush+" ")
	e.wantPublished(localFile, shadowed)
	if before == 0 || calls.Load() != before {
		t.Errorf("%d calls to open the file, %d after a keystroke", before, calls.Load())
	}

	e.write(userFile, `{}`)
	e.notify("workspace/didChangeWatchedFiles", object{"changes": []object{{"uri": e.uri(userFile), "type": 2}}})
	e.wantPublished(localFile)
}

func TestEncodingOnDisk(t *testing.T) {
	const text = `{"model": "opus"}`
	e := newEditor(t)
	e.write(projectFile, source.UTF16BE.Encode(text))
	e.start(`{}`)
	e.open(projectFile, text)
	e.wantAll(e.wantPublished(projectFile, "unreadable-file")[0].Message, "UTF-16 BE")
	e.write(projectFile, source.UTF16LE.Encode(text))
	e.notify("textDocument/didSave", e.about(projectFile))
	e.wantPublished(projectFile)
}

func TestPulling(t *testing.T) {
	const refresh = protocol.MethodWorkspaceDiagnosticRefresh
	e := newEditor(t)
	if e.start(pulling)["diagnosticProvider"] == nil {
		t.Fatal("pulling is not offered")
	}
	e.open(projectFile, `{}`)
	e.replace(projectFile, allowsPush)
	if len(e.pull(projectFile)) > 0 || len(e.take(refresh)) > 0 {
		t.Error("a file's own edit has findings, or asks for a refresh")
	}
	e.open(localFile, deniesPush)
	if len(e.take(refresh)) != 1 || len(e.pull(projectFile)) != 1 {
		t.Error("another buffer's rule does not show")
	}
	e.replace(localFile, `{}`)
	e.take(refresh)
	e.write(userFile, deniesPush)
	e.await(refresh)
	if len(e.pull(projectFile)) != 1 {
		t.Error("a rule on disk does not show")
	}
	e.notify("textDocument/didClose", e.about(projectFile))
	if e.take(refresh); len(e.seen) > 0 {
		t.Errorf("a pulling client was also sent %v", e.seen)
	}
}

func TestClientThatCannotRefreshIsPushedTo(t *testing.T) {
	e := newEditor(t)
	if e.start(`{"textDocument": {"diagnostic": {}}}`)["diagnosticProvider"] != nil {
		t.Error("pulling is offered")
	}
	e.open(projectFile, `{,}`)
	e.wantPublished(projectFile, "invalid-json")
}

func TestFoldersAndNestedProjects(t *testing.T) {
	const nested, other = repo + "/sub/.claude/settings.json", "other/.claude/settings.json"
	e := newEditor(t)
	e.write(projectFile, `{"permissions": {"deny": ["Bash(git push:*)"]}, "model": "sonnet"}`)
	e.write("other/.claude/settings.local.json", `{"model": "haiku"}`)
	e.start(`{}`)
	e.open(nested, allowsPush)
	e.open(other, allowsPush)
	e.wantPublished(nested) // a parent folder's project file does not apply
	e.open(localFile, deniesPush)
	if published := e.published(); runtime.GOOS != "windows" && len(published[e.uri(nested)]) != 1 || len(published[e.uri(other)]) > 0 {
		t.Errorf("the checkout's local file must reach only its own projects: %v", published)
	}

	e.open(userFile, `{"model": "opus"}`)
	e.wantAll(e.answer("textDocument/hover", e.at(userFile, 0, 3)), "sonnet")
	e.notify("workspace/didChangeWorkspaceFolders", object{"event": object{
		"added": []object{{"uri": e.uri("other")}}, "removed": []object{{"uri": e.uri(repo)}},
	}})
	e.wantAll(e.answer("textDocument/hover", e.at(userFile, 0, 3)), "haiku")
}
