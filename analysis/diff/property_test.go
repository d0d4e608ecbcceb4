package diff

import (
	"math/rand/v2"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/bmatcuk/doublestar/v4"

	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/permission"
	"settings-ls/analysis/settings"
	"settings-ls/analysis/target"
	"settings-ls/analysis/vfs"
)

// The rules of one policy come from one small vocabulary, so that they often cover each other.
var vocabularies = []struct{ rules, subjects string }{
	{
		"Bash,Bash(*),*,Bash(make *),Bash(make:*),Bash(make a *),Bash(make a:*),Bash(make*),Bash(cargo *),Bash(cargo b),Bash(find *),Bash(sudo *),Bash(make),Bash(make a)," +
			"Bash(make a b),Bash(make a && cargo b),Bash(make * | cargo b),Bash(find . -delete),Bash(timeout 5 make a),Bash(make $(cargo b)),Bash(node *),Bash(node a.js),Bash(node:*),Read(a)",
		"make,make a,make a b,make b,cargo b,make a && cargo b,make a | cargo b,find . -delete,ls,sudo make a,timeout 5 make a,make $(cargo b),node a.js,node -e 1,makefile",
	},
	{
		"Read,Read(*),Read(a),Read(./a),Read(**/a),Read(A),Read(src),Read(src/**),Read(/src/*),Read(src/a),Read(!a),Read(!b),Read(//srv/**),Read(~/a),Read(//home/**),Read(**),Read(//**/a),Read(//**),Read(//repo/**)," +
			"Edit,Edit(a),Edit(src/**),Edit(src/*),Edit(/**),Edit(**),Edit(!a),Edit(~/a),Edit(~/*),Write,Write(a),*",
		"a,A,b,src/a,src/b/a,src/b,b/src/a,/srv/a,/srv/src/a,~/a",
	},
	{"WebFetch,WebFetch(domain:*),WebFetch(domain:*.test),WebFetch(domain:a.test),Web*,mcp__s,mcp__s__*,mcp__s__t,mcp__*,*,Agent,Agent(Explore),Agent(model:opus)", ""},
}

func callsOf(vocabulary int) (calls []permission.Call) {
	for subject := range strings.SplitSeq(vocabularies[vocabulary].subjects, ",") {
		switch vocabulary {
		case 0:
			calls = append(calls, permission.NewCall("Bash", subject))
		case 1:
			calls = append(calls, permission.NewCall("Read", subject), permission.NewCall("Edit", subject), permission.NewCall("Write", subject),
				permission.NewCall("Bash", "cat "+subject), permission.NewCall("Bash", "echo a > "+subject))
		default:
			calls = append(calls, permission.NewCall("WebFetch", "https://a.test"), permission.NewCall("WebFetch", "https://b.a.test"), permission.NewCall("WebFetch", "https://a.example"),
				permission.NewCall("Agent", "Explore"), permission.NewCall("Agent", "Plan"), permission.Call{Tool: "mcp__s__t"}, permission.Call{Tool: "mcp__s__u"}, permission.Call{Tool: "mcp__r__t"})
		}
	}
	return calls
}

type listed struct{ list, rule string }

// A machine is where a project's rules are judged: someone's folders, and their own file.
type machine struct {
	home, dir string
	user      []listed
	extra     []string
}

func (m machine) load(project []listed) *settings.Snapshot {
	memory := vfs.NewMemory()
	memory.MkdirAll(onDisk("/srv"))
	for folder, rules := range map[string][]listed{m.dir: project, m.home: m.user} {
		lists := map[string][]string{}
		for _, e := range rules {
			lists[e.list] = append(lists[e.list], e.rule)
		}
		if folder == m.home && m.extra != nil {
			lists["additionalDirectories"] = m.extra
		}
		memory.WriteFile(onDisk(folder+"/.claude/settings.json"), jsonc.Marshal(map[string]any{"permissions": lists}), 0o644)
	}
	return settings.Load(settings.Env{FS: vfs.NewCache(memory), Target: target.On(target.Linux), Home: onDisk(m.home), Dir: onDisk(m.dir)})
}

// sandboxStops is the Linux sandbox as recorded: a deny rule is a path from its root, by letter case, without exceptions.
func (m machine) sandboxStops(rules []listed, tool, file string) bool {
	resolve := func(name string) string {
		switch {
		case strings.HasPrefix(name, "//"):
			return name[1:]
		case strings.HasPrefix(name, "~/"):
			return m.home + name[1:]
		}
		return path.Join(m.dir, name)
	}
	if !strings.HasPrefix(file, "/") {
		file = resolve(file)
	}
	return slices.ContainsFunc(rules, func(e listed) bool {
		pattern, ok := strings.CutPrefix(strings.TrimSuffix(e.rule, ")"), tool+"(")
		if e.list != "deny" || e.rule == "*" || !ok || pattern == "*" {
			return e == listed{"deny", "*"}
		}
		pattern = strings.TrimSuffix(resolve(pattern), "/**")
		skipped := tool == "Edit" && strings.Contains(pattern, "*") || strings.HasPrefix(pattern, "/*")
		return !skipped && doublestar.MatchUnvalidated(pattern+"/**", file)
	})
}

func TestWhatPassesLoosensNoCallForAnyone(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 7))
	const trials = 2500
	passed, unchanged, missed := 0, 0, 0
	for trial := range trials {
		vocabulary := trial % 5 / 2
		rules := strings.Split(vocabularies[vocabulary].rules, ",")
		anyRules := func(count int, lists ...string) (picked []listed) {
			for range count {
				picked = append(picked, listed{lists[random.IntN(len(lists))], rules[random.IntN(len(rules))]})
			}
			return picked
		}
		old := anyRules(3+random.IntN(6), "allow", "allow", "ask", "deny", "deny")
		edited := slices.Clone(old)
		for range 1 + random.IntN(2) {
			switch i := random.IntN(len(edited)); random.IntN(4) {
			case 0:
				edited = slices.Delete(edited, i, i+1)
			case 1:
				edited = slices.Insert(edited, i, anyRules(1, "allow", "ask", "deny")...)
			case 2:
				edited[i] = anyRules(1, edited[i].list)[0]
			default:
				edited[0], edited[i] = edited[i], edited[0]
			}
		}
		reviewer := machine{home: "/home/dev", dir: "/repo"}
		changes := Compare(reviewer.load(old), reviewer.load(edited), false)
		if slices.ContainsFunc(changes, func(c Change) bool { return c.Direction == Looser }) {
			continue
		}
		if passed++; len(changes) == 0 {
			unchanged++
		}
		// How ask and deny rules for commands rank is compared only where both are in view.
		unseen := anyRules(random.IntN(3), []string{"allow", "ask", "deny"}[:1+2*min(vocabulary, 1)]...)
		unseen = slices.DeleteFunc(unseen, func(e listed) bool { return strings.Contains(e.rule, "&&") || strings.HasPrefix(e.rule, "Agent(") })
		teammate := machine{home: "/Users/b", dir: "/work/app", user: unseen, extra: [][]string{nil, {"/srv"}}[random.IntN(2)]}
		fail := func(format string, args ...any) {
			if missed++; missed <= 3 {
				t.Errorf(format+"\nbefore %v\nafter  %v\nunseen %v", append(args, old, edited, unseen)...)
			}
		}
	machines:
		for _, m := range []machine{reviewer, teammate} {
			before, after := m.load(old).Policy(), m.load(edited).Policy()
			for _, mode := range []string{"default", "acceptEdits", "plan", "auto", "dontAsk", "bypassPermissions"} {
				was, is := before.With(before.Rules, mode), after.With(after.Rules, mode)
				for _, call := range callsOf(vocabulary) {
					a, b := was.Decide(call).Decision, is.Decide(call).Decision
					if b.Strictness() < a.Strictness() || a != b && len(changes) == 0 && m.user == nil {
						fail("%s goes from %s to %s in %s mode in %s", call, a, b, mode, m.dir)
						break machines
					}
					if mode == "default" && (call.Tool == "Read" || call.Tool == "Edit") && m.sandboxStops(old, call.Tool, call.Subject()) && !m.sandboxStops(edited, call.Tool, call.Subject()) {
						fail("the sandbox now lets %s through in %s", call, m.dir)
						break machines
					}
				}
			}
		}
	}
	if missed > 0 || passed < trials/2 || unchanged < trials/4 {
		t.Errorf("of %d edits, %d passed, %d as no change; %d of them wrongly", trials, passed, unchanged, missed)
	}
}
