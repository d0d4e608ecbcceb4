package spawn

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"settings-ls/analysis/conformance"
	"settings-ls/analysis/hook"
	"settings-ls/analysis/permission"
	"settings-ls/analysis/target"
)

type answerCase struct {
	conformance.Case
	Calls    []conformance.Call
	Observed struct {
		Decisions []permission.Decision
		ReadBack  map[string]string
	}
}

// runner copies the case's scripts into repo, and runs hooks there in place of /repo.
func (c answerCase) runner(t *testing.T, repo string) hook.Runner {
	move := strings.NewReplacer("/repo", repo, "/home/dev/.claude/plugins", repo+"/plugins").Replace
	for path, content := range c.Files {
		var text string
		if strings.HasSuffix(path, ".sh") && json.Unmarshal(content, &text) == nil {
			if os.MkdirAll(filepath.Dir(move(path)), 0o755) != nil || os.WriteFile(move(path), []byte(text), 0o755) != nil {
				t.Fatalf("cannot write %s", path)
			}
		}
	}
	return func(p hook.Process) hook.Outcome {
		p.OS, p.Dir = target.Host, move(p.Dir)
		for _, list := range [][]string{p.Args, p.Env} {
			for i := range list {
				list[i] = move(list[i])
			}
		}
		p.Env = append(p.Env, "PATH=/usr/bin:/bin")
		return Run(t.Context(), p)
	}
}

func TestRecordedAnswers(t *testing.T) { replay(t, "answers") }

func TestRecordedGrants(t *testing.T) { replay(t, "grants") }

func replay(t *testing.T, suite string) {
	conformance.NeedShell(t)
	conformance.Run(t, suite, conformance.Read[answerCase](t, suite), func(t *testing.T, c answerCase, m *conformance.Mismatches) {
		t.Parallel() // most of the time goes on waiting for hooks
		repo, session := t.TempDir(), c.Start()
		run := c.runner(t, repo)
		for i, call := range c.Calls {
			got, want := session.DecideWithHooks(permission.Call(call), run), c.Observed.Decisions[i]
			races := got.Decision == permission.Undecided && strings.HasSuffix(c.Name, "pairs")
			if conformance.Outcome(got.Result) != want && !races && want != "error" {
				m.Addf("%s %v: got %s, want %s: %s", call, call.Input["description"], got.Decision, want, got.Reason)
			}
		}
		if want, logs := c.Observed.ReadBack["/repo/log"]; logs {
			if got, _ := os.ReadFile(filepath.Join(repo, "log")); !slices.Equal(sortedLines(string(got)), sortedLines(want)) {
				m.Addf("the hooks logged\n%swant\n%s", got, want)
			}
		}
	})
}

// sortedLines leaves out the order of the lines, and of the members of JSON in them.
func sortedLines(text string) (lines []string) {
	for line := range strings.Lines(text) {
		pieces := strings.FieldsFunc(line, func(r rune) bool { return strings.ContainsRune("{},\n", r) })
		lines = append(lines, strings.Join(slices.Sorted(slices.Values(pieces)), ","))
	}
	return slices.Sorted(slices.Values(lines))
}
