package settings

import (
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"settings-ls/analysis/target"
	"settings-ls/analysis/vfs"
)

var (
	userPath    = onDisk("/home/dev/.claude/settings.json")
	projectPath = onDisk("/repo/.claude/settings.json")
	managedPath = filepath.Join(target.Host.ManagedDir(), ManagedFileName)
)

func TestSizeLimit(t *testing.T) {
	padded := func(size int) string { return "{}" + strings.Repeat(" ", size-2) }
	env := memoryEnv(t, map[string]string{userPath: padded(vfs.MaxFileSize), projectPath: padded(vfs.MaxFileSize + 1)})
	s := Load(env)
	if user, project := s.Documents[0], s.Documents[1]; user.State != Loaded || project.State != Dropped || !errors.Is(project.Err, vfs.ErrTooLarge) || s.RefusesToStart {
		t.Errorf("user is %s, project %s (%v)", user.State, project.State, project.Err)
	}
	if env.FlagFile = projectPath; !Load(env).RefusesToStart {
		t.Error("Claude Code starts with an oversized --settings file")
	}
}

func TestUnreadablePathsOnDisk(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs Unix devices and errors")
	}
	for name, create := range map[string]func(folder string) error{
		".claude is a file": func(folder string) error { return os.WriteFile(folder, nil, 0o644) },
		"link to a device": func(folder string) error {
			return errors.Join(os.Mkdir(folder, 0o755), os.Symlink(os.DevNull, filepath.Join(folder, FileName)))
		},
	} {
		dir := t.TempDir()
		if err := errors.Join(create(filepath.Join(dir, FolderName)), os.Mkdir(filepath.Join(dir, ".git"), 0o755)); err != nil {
			t.Fatal(err)
		}
		if s := Load(Env{FS: vfs.Disk{}, Dir: dir, Isolated: true}); len(s.Documents) == 0 || s.Documents[0].State != Dropped {
			t.Errorf("%s: the project file is not dropped", name)
		}
	}
}

func TestAssuming(t *testing.T) {
	s := Load(memoryEnv(t, map[string]string{
		userPath:    `{"language": "French"}`,
		projectPath: `{"language": "German", "verbose": 5, "permissions": {"defaultMode": "x", "deny": ["Read(.env)"],}}`,
	}))
	user, project := s.Documents[0], s.Documents[1]
	if s.Assuming(user) != s || len(s.Rules()) != 0 || s.StatusOf(project.Root().Get("language")).Reason != FileDropped {
		t.Error("the dropped file counts")
	}
	repaired := s.Assuming(project)
	want := map[string]any{"language": "German", "permissions": map[string]any{"deny": []any{"Read(.env)"}}}
	if got := repaired.Merged.Plain(); !reflect.DeepEqual(got, want) || len(repaired.Policy().Rules) != 1 {
		t.Errorf("got %v, want %v", got, want)
	}
	if got := repaired.StatusOf(user.Root().Get("language")); got.Reason != Overridden || got.By != project.Root().Get("language") {
		t.Errorf("the user's language is %q", got)
	}
}

// Claude Code lists the highest layer's value for these keys, and enforces the strictest.
func TestEnforcedDiffersFromReported(t *testing.T) {
	s := Load(memoryEnv(t, map[string]string{
		userPath:    `{"permissions": {"blockReadsOutsideWorkingDirectories": true}}`,
		managedPath: `{"permissions": {"blockReadsOutsideWorkingDirectories": false}}`,
	}))
	path := []string{"permissions", "blockReadsOutsideWorkingDirectories"}
	if enforced := s.Lookup(path...); !enforced.IsTrue() || len(enforced.Overrode) != 1 || !s.Reported().Get(path...).IsFalse() {
		t.Errorf("enforced %v, reported %v", enforced.Plain(), s.Reported().Get(path...).Plain())
	}
}

func TestReplacedUserFile(t *testing.T) {
	s := Load(memoryEnv(t, map[string]string{
		userPath:             `{"env": {"CLAUDE_CONFIG_DIR": "/cfg"}, "language": "French"}`,
		"/cfg/settings.json": `{"permissions": {"deny": ["Read(/a)"]}}`,
	}))
	if got := s.StatusOf(s.Document(userPath).Root().Get("language")); got.Reason != FileReplaced {
		t.Errorf("the first file's language is %q", got)
	}
	if got := s.Rules()[0].Anchor; got != "/cfg" {
		t.Errorf("the second file's rule is anchored at %s", got)
	}
}

func TestCacheFollowsEditsInFlatMemory(t *testing.T) {
	env := memoryEnv(t, map[string]string{userPath: `{"language": "French"}`})
	var cache Cache
	before := cache.Load(env)
	rules, random := []string{`"Bash(make)"`}, rand.New(rand.NewPCG(1, 2))
	texts := func(s *Snapshot) (all []string) {
		for _, rule := range s.Rules() {
			all = append(all, rule.Text)
		}
		return all
	}
	for i := range 500 {
		at := 1 + random.IntN(len(rules))
		added := []string{`"Read(a)"`, `"Read(b)"`, `1`}[random.IntN(3):][:random.IntN(2)]
		rules = slices.Replace(rules, at, min(at+random.IntN(2), len(rules)), added...)
		env.FS.(*vfs.Memory).WriteFile(projectPath, `{"permissions": {"allow": [`+strings.Join(rules, ",")+`]}}`, 0o644)
		s := cache.Load(env)
		if got, want := texts(s), texts(Load(env)); !slices.Equal(got, want) {
			t.Fatalf("edit %d: got %v, want %v", i, got, want)
		}
		if s.Documents[0] != before.Documents[0] || i > 0 && s.Rules()[0].Pattern != before.Rules()[0].Pattern {
			t.Fatalf("edit %d: an unchanged file or rule was read again", i)
		}
		before = s
	}
	if len(cache.documents) != 2 {
		t.Errorf("the cache holds %d documents", len(cache.documents))
	}
	env.FS.(*vfs.Memory).Remove(projectPath)
	if s := cache.Load(env); len(s.Documents) != 1 || len(cache.documents) != 1 {
		t.Error("a deleted file lingers")
	}
}
