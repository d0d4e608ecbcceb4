package diff

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/permission"
	"settings-ls/analysis/settings"
	"settings-ls/analysis/vfs"
)

// The vocabulary is small, so that rules often cover each other.
var (
	commands = []string{"make", "make a", "make a b", "make b", "cargo b", "make a && cargo b", "make a | cargo b", "find . -delete", "ls", "rm a", "timeout 5 make a", "make $(cargo b)"}
	files    = []string{"a", "src/a", "src/b/a", "src/b", ".env", "/srv/a", "/home/dev/a"}
	ruleText = strings.Split("Bash,Bash(*),Bash(make *),Bash(make:*),Bash(make a *),Bash(make a:*),Bash(make*),Bash(* b),Bash(cargo *),Bash(find *),Bash(rm *),"+
		"Read,Read(*),Read(a),Read(src),Read(src/**),Read(/src/*),Read(src/a),Read(!a),Read(!b),Read(//srv/**),Read(~/a),Read(**),"+
		"Edit,Edit(a),Edit(src/**),Edit(/**),Edit(!a),Write,Write(a),WebFetch,WebFetch(domain:*),WebFetch(domain:*.test),WebFetch(domain:a.test),"+
		"mcp__s,mcp__s__*,mcp__s__t,mcp__*,*,Agent,Agent(Explore)", ",")
	lists = []string{"allow", "allow", "ask", "deny"}
)

func allCalls() []permission.Call {
	calls := []permission.Call{
		permission.NewCall("WebFetch", "https://a.test"), permission.NewCall("WebFetch", "https://b.a.test"), permission.NewCall("WebFetch", "https://a.example"),
		permission.NewCall("Agent", "Explore"), permission.NewCall("Agent", "Plan"), {Tool: "mcp__s__t"}, {Tool: "mcp__s__u"}, {Tool: "mcp__r__t"},
	}
	for _, command := range commands {
		calls = append(calls, permission.NewCall("Bash", command))
	}
	for _, file := range files {
		calls = append(calls, permission.NewCall("Read", file), permission.NewCall("Edit", file), permission.NewCall("Write", file),
			permission.NewCall("Bash", "cat "+file), permission.NewCall("Bash", "make a > "+file))
	}
	return calls
}

type entry struct{ list, rule string }

func snapshotOf(entries []entry, mode string) *settings.Snapshot {
	permissions := map[string]any{"defaultMode": mode}
	for _, e := range entries {
		list, _ := permissions[e.list].([]string)
		permissions[e.list] = append(list, e.rule)
	}
	memory := vfs.NewMemory()
	memory.WriteFile("/repo/.claude/settings.json", []byte(jsonc.Marshal(map[string]any{"permissions": permissions})), 0o644)
	return settings.Load(settings.Env{FS: memory, OS: "linux", Home: "/home/dev", Dir: "/repo", Isolated: true})
}

func TestNoChangeMeansNoDecisionDiffers(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 7))
	anyEntry := func() entry {
		if random.IntN(4) == 0 {
			return entry{lists[random.IntN(len(lists))], "Bash(" + commands[random.IntN(len(commands))] + ")"}
		}
		return entry{lists[random.IntN(len(lists))], ruleText[random.IntN(len(ruleText))]}
	}
	calls, unchanged := allCalls(), 0
	for range 2000 {
		old := make([]entry, 3+random.IntN(8))
		for i := range old {
			old[i] = anyEntry()
		}
		edited := slices.Clone(old)
		for range 1 + random.IntN(2) {
			switch i := random.IntN(len(edited)); random.IntN(3) {
			case 0:
				edited = slices.Delete(edited, i, i+1)
			case 1:
				edited = slices.Insert(edited, i, anyEntry())
			default:
				edited[0], edited[i] = edited[i], edited[0]
			}
		}
		mode := []string{"default", "default", "acceptEdits", "dontAsk"}[random.IntN(4)]
		before, after := snapshotOf(old, mode), snapshotOf(edited, mode)
		changes := Compare(before, after, false)
		if len(changes) == 0 {
			unchanged++
		}
		if slices.ContainsFunc(changes, func(c Change) bool { return c.Direction == Looser }) {
			continue
		}
		for _, call := range calls {
			was, is := before.Policy().Decide(call).Decision, after.Policy().Decide(call).Decision
			if was == is || was == permission.Undecided || is == permission.Undecided {
				continue
			}
			if _, direction := outcomeOf(was, is); len(changes) == 0 || direction == Looser {
				t.Fatalf("%s goes from %s to %s in %s mode, but the changes are %v\nbefore %v\nafter  %v", call, was, is, mode, changes, old, edited)
			}
		}
	}
	if unchanged < 500 {
		t.Errorf("only %d pairs were called unchanged, so the property was hardly tested", unchanged)
	}
}
