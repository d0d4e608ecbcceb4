package analysis

import (
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"

	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/lint"
	"settings-ls/analysis/permission"
	"settings-ls/analysis/settings"
	"settings-ls/analysis/source"
)

func openProject(text string) (*Workspace, *View) {
	w, views := machineWith(lint.Example{Project: text}.AllFiles(), nil)
	return w, views[0]
}

func afterFixes(text string, wanted Fixing) *View {
	w, view := openProject(text)
	fixed, _ := w.Fix(view, wanted)
	return fixed
}

func TestFaultsWithTwoReadingsAreLeftAndNameTheirLine(t *testing.T) {
	for text, place := range map[string]string{
		`{"permissions": {"allow": ["Bash(npm test)], "deny": ["Read(~/.ssh/**)"]}}`:                                                     "line 1 ",
		"{\n  \"permissions\": {\n    \"allow\": [\n      \"Bash(npm test)\",\n    \"deny\":\n      \"Bash(git push *)\"\n    ]\n  }\n}": "line 5 ",
		`{"hooks":{"PreToolUse":[{"hooks":[{"type":"command","command":"grep -qE '\brm\s+-rf' && exit 2; exit 0"}]}]}}`:                  "line 1 ",
	} {
		view := afterFixes(text, AllFixes)
		if view.File().Text != text {
			t.Errorf("%s\nbecomes\n%s", text, view.File().Text)
		}
		for _, d := range view.Diagnostics().Diagnostics {
			if len(d.Fixes) > 0 {
				t.Errorf("%s gets %s", text, describeFinding(d))
			}
		}
		if !slices.ContainsFunc(view.Diagnostics().Diagnostics, func(d lint.Diagnostic) bool { return strings.Contains(d.Message(), place) }) {
			t.Errorf("%s: no message names %s", text, place)
		}
	}
}

func TestOneRunSettlesAnyNumberOfCommasAndComments(t *testing.T) {
	const count = 10_000
	for entry, notes := range map[string]int{"// c\n[0],": count, "[0,],": 0, "[0]\n": 0, "[0,/* c */]// d\n": 2 * count, "0,,,": 0} {
		w, view := openProject(`{"x-list": [` + strings.Repeat(entry, count) + `0]}`)
		fixed, applied := w.Fix(view, SafeFixes)
		if applied != len(view.Tree().Faults) {
			t.Errorf("%q: %d of %d repairs are counted", entry, applied, len(view.Tree().Faults))
		}
		tree := fixed.Tree()
		if kept := len(tree.Root.Get("$comment").Elements()); len(tree.Faults) > 0 || kept != notes || len(tree.Root.Get("x-list").Elements()) != count+1 {
			t.Errorf("%q: %d faults are left, and %d comments kept", entry, len(tree.Faults), kept)
		}
	}
}

// somePolicy returns settings in which no check finds anything to fix, in a random order and layout.
func somePolicy(random *rand.Rand) string {
	shuffled := func(entries ...string) []string {
		random.Shuffle(len(entries), func(i, j int) { entries[i], entries[j] = entries[j], entries[i] })
		return entries
	}
	some := func(entries ...string) string {
		return strings.Join(shuffled(entries...)[:1+random.IntN(len(entries))], ",")
	}
	group := func(matcher, command string) string {
		return `{"matcher":"` + matcher + `","hooks":[{"type":"command","command":"` + command + `"}]}`
	}
	text := "{" + strings.Join(shuffled(`"permissions":{`+strings.Join(shuffled(
		`"allow":[`+some(`"Bash(npm test)"`, `"Bash(git log *)"`, `"WebSearch"`, `"Bash(make TAG=\"v1\")"`, `"Edit(src/**)"`)+`]`,
		`"deny":[`+some(`"Bash(git push *)"`, `"Read(~/.ssh/**)"`, `"Read(*.key)","Read(!a.key)"`, `"WebFetch"`, `"Bash(git log --all *)"`)+`]`,
		`"ask":[`+some(`"Bash(npm publish *)"`, `"Edit(src/gen/**)"`, `"Bash(make TAG=\"v2\")"`)+`]`), ",")+"}",
		some(`"hooks":{"PreToolUse":[`+some(group("Bash", `grep -q \"rm -rf\" && exit 2; exit 0`), group("Edit", "make guard"))+`]}`,
			`"sandbox":{"enabled":true,"autoAllowBashIfSandboxed":false,"filesystem":{"denyRead":["~/.aws"]}}`, `"env":{"A":"1","B":"2"}`, `"model":"opus"`)), ",") + "}"
	indent := []string{"", " ", "  ", "\t", "    "}[random.IntN(5)]
	if indent == "" {
		return text
	}
	indented, _ := json.MarshalIndent(json.RawMessage(text), "", indent)
	text = strings.ReplaceAll(string(indented), `\u0026`, "&") + "\n"
	switch random.IntN(4) {
	case 0:
		return regexp.MustCompile(`\n\s*`).ReplaceAllString(text, " ")
	case 1: // each innermost list or object on one line
		return regexp.MustCompile(`[\[{][^\[\]{}]*[\]}]`).ReplaceAllStringFunc(text, func(inner string) string { return strings.Join(strings.Fields(inner), " ") })
	}
	return text
}

// A damage rewrites one match of a pattern, as regexp.Expand does.
type damage struct {
	name, pattern, becomes string
	// alwaysSafe is set if --fix must repair every case, and floor is the percentage that --unsafe-fixes must.
	alwaysSafe bool
	floor      int
}

const stringPattern = `"((?:[^"\\\n]|\\.)*)"`

var damages = []damage{
	{"missing comma", `,`, "", true, 100},
	{"doubled comma", `,`, ",,", true, 100},
	{"trailing comma", `\s*[\]}]`, ",$0", true, 100},
	{"line comment", `[,\[\]{}]`, "$0 // \"deny\": [\"it's\"],\n", true, 100},
	{"block comment", `[,\[\]{}]`, "/* a \"note\" */$0", true, 100},
	{"comment that takes the line", `[,\[\]{}]`, "$0 // note ", false, 0},
	{"unclosed comment", `[,\[\]{}]`, "$0 /* note ", false, 0},
	{"missing colon", `:`, "", false, 100},
	{"missing quote", `"`, "", false, 40},
	{"missing opener", `[\[{]`, "", false, 0},
	{"missing closer", `[\]}]`, "", false, 70},
	{"doubled", `[":\[\]{}]`, "$0$0", false, 5},
	{"swapped with the next", `([",:\[\]{}])(\s*)(\S)`, "$3$2$1", false, 0},
	{"swapped with the last", `(\S)(\s*)([",:\[\]{}])`, "$3$2$1", false, 0},
	{"colon for comma", `,`, ":", false, 0},
	{"comma for colon", `:`, ",", false, 0},
	{"brace for bracket", `]`, "}", false, 25},
	{"bracket for brace", `}`, "]", false, 25},
	{"single quotes", stringPattern, "'$1'", false, 100},
	{"smart quotes", stringPattern, "“$1”", false, 100},
	{"one single quote", `"`, "'", false, 0},
	{"one smart quote", `"`, "”", false, 50},
	{"no quotes", stringPattern, "$1", false, 75},
	{"unquoted key", `"(\w+)":`, "$1:", false, 100},
	{"unescaped quotes", `\\"(.*?)\\"`, `"$1"`, false, 100},
	{"missing line of brackets", `(?m)^[ \t]*[\[\]{}],?\n`, "", false, 80},
	{"truncation", "", "", false, 0},
}

func (d damage) apply(random *rand.Rand, text string) string {
	if d.pattern == "" {
		return text[:1+random.IntN(len(text))]
	}
	pattern := regexp.MustCompile(d.pattern)
	matches := pattern.FindAllStringSubmatchIndex(text, -1)
	if len(matches) == 0 {
		return text
	}
	match := matches[random.IntN(len(matches))]
	return text[:match[0]] + string(pattern.ExpandString(nil, d.becomes, text, match)) + text[match[1]:]
}

var probes = []string{
	"Bash(npm test)", "Bash(npm publish x)", "Bash(git log -1)", "Bash(git log --all -1)", "Bash(git push x)", "Bash(git gc)", `Bash(make TAG="v2")`,
	"Bash(make x)", "Read(~/.ssh/id)", "Read(b.key)", "Read(a.key)", "Edit(src/gen/a)", "Edit(b)", "WebFetch(https://a.test)",
}

// loosening names a call that fixed decides more loosely than whole, or a guard that it reads differently.
func loosening(t *testing.T, whole, fixed *View, mayBeErased bool) string {
	for _, key := range []string{"hooks", "sandbox"} {
		if got := fixed.Tree().Root.Get(key); (got != nil || !mayBeErased) && !reflect.DeepEqual(got.Value(), whole.Tree().Root.Get(key).Value()) {
			return key
		}
	}
	if mayBeErased && fixed.Tree().Root.Get("permissions") == nil {
		return ""
	}
	strictness := map[permission.Decision]int{permission.Allowed: -1, "deny": 1}
	for _, probe := range probes {
		call, err := permission.ParseCall(probe)
		if err != nil {
			t.Fatal(err)
		}
		if strictness[fixed.Snapshot.Policy().Decide(call).Decision] < strictness[whole.Snapshot.Policy().Decide(call).Decision] {
			return probe
		}
	}
	return ""
}

var damaged = flag.Int("damaged", 40, "how many files TestRepairsLoosenNothing makes for each kind of damage")

func TestRepairsLoosenNothing(t *testing.T) {
	run := func(name string, floor, rounds int, pick func(*rand.Rand) []damage) {
		t.Run(name, func(t *testing.T) {
			random := rand.New(rand.NewPCG(7, uint64(len(name))))
			broken, repaired, loosened := 0, 0, 0
			for range rounds {
				original, harms := somePolicy(random), pick(random)
				text, mayBeErased := original, false
				for _, harm := range harms {
					text = harm.apply(random, text)
					mayBeErased = mayBeErased || harm.pattern == ""
				}
				_, whole := openProject(original)
				_, before := openProject(text)
				if len(before.Tree().Faults) == 0 || erasedByComment(before.Tree()) {
					continue
				}
				broken++
				safely, fully := afterFixes(text, SafeFixes), afterFixes(text, AllFixes)
				if len(harms) == 1 && harms[0].alwaysSafe && safely.Document.State != settings.Loaded {
					t.Errorf("--fix does not repair\n%s", text)
				}
				if fully.Document.State == settings.Loaded {
					repaired++
				}
				for _, fixed := range []*View{safely, fully} {
					if fixed.Document.State != settings.Loaded {
						continue
					}
					if what := loosening(t, whole, fixed, mayBeErased); what != "" {
						loosened++
						t.Errorf("%s is looser after\n%s", what, udiff.Unified("whole", "damaged", original, text)+udiff.Unified("damaged", "fixed", text, fixed.File().Text))
						break
					}
				}
			}
			counts := fmt.Sprintf("%d damaged, %d repaired, %d loosened", broken, repaired, loosened)
			if t.Log(counts); broken == 0 || 100*repaired < floor*broken {
				t.Errorf("want %d%% repaired", floor)
			}
		})
	}
	for _, d := range damages {
		run(d.name, d.floor, *damaged, func(*rand.Rand) []damage { return []damage{d} })
	}
	run("two at once", 25, 10**damaged, func(random *rand.Rand) []damage {
		return []damage{damages[random.IntN(len(damages))], damages[random.IntN(len(damages))]}
	})
	for _, l := range losses {
		t.Run(l.name, l.test)
	}
}

// A loss takes a run of a pattern's matches out of a file. What it erases no repair
// can bring back, but what is left must stay under its key.
type loss struct {
	name, pattern string
	becomes       func(random *rand.Rand, match string) string
}

var losses = []loss{
	{"run of tokens removed", stringPattern + `|\w+|\S`, func(*rand.Rand, string) string { return "" }},
	{"run of punctuation removed", stringPattern + `|\w+|\S`, func(random *rand.Rand, token string) string {
		if len(token) > 1 || random.IntN(5) == 0 {
			return token
		}
		return ""
	}},
	{"lines removed", `.*\n`, func(*rand.Rand, string) string { return "" }},
	{"lines commented out", `.*\n`, func(_ *rand.Rand, line string) string { return "// " + line }},
}

func (l loss) test(t *testing.T) {
	random, pattern := rand.New(rand.NewPCG(7, uint64(len(l.name)))), regexp.MustCompile(l.pattern)
	broken, repaired, loosened, undetectable := 0, 0, 0, 0
	for range 20 * *damaged {
		original := somePolicy(random)
		first, length, i := random.IntN(1+len(pattern.FindAllString(original, -1))), 2+random.IntN(5), -1
		text := pattern.ReplaceAllStringFunc(original, func(match string) string {
			if i++; i < first || i >= first+length {
				return match
			}
			return l.becomes(random, match)
		})
		faults := jsonc.Parse(source.NewFile("", text)).Faults
		if len(faults) == 0 {
			continue
		}
		broken++
		fixed := repairedText(text)
		if !json.Valid([]byte(fixed)) {
			continue
		}
		repaired++
		switch value, wasKey := moved(original, fixed); {
		case value == "":
		case !wasKey && len(faults) == 1 && slices.Contains([]jsonc.Cause{jsonc.MissingComma, jsonc.ExtraComma, jsonc.MissingColon}, faults[0].Cause):
			undetectable++ // another author's file with one slip is the same text
		default:
			loosened++
			t.Errorf("%s has moved after\n%s", value, udiff.Unified("whole", "damaged", original, text)+udiff.Unified("damaged", "fixed", text, fixed))
		}
	}
	if t.Logf("%d damaged, %d repaired, %d loosened, %d like a single slip", broken, repaired, loosened, undetectable); repaired == 0 {
		t.Error("nothing is repaired")
	}
}

func repairedText(text string) string {
	return afterFixes(text, AllFixes.Only(func(d *lint.Diagnostic, _ lint.Fix) bool { return d.IsSyntax() })).File().Text
}

// moved returns an entry of a list of rules that the original has elsewhere, and whether any such was a key.
func moved(original, fixed string) (value string, wasKey bool) {
	before := jsonc.Parse(source.NewFile("", original)).Root.Get("permissions")
	for _, list := range jsonc.Parse(source.NewFile("", fixed)).Root.Get("permissions").Members() {
		for _, rule := range list.Elements() {
			if !slices.ContainsFunc(before.Get(list.Name()).Elements(), func(n *jsonc.Node) bool { return n.Text == rule.Text }) {
				value, wasKey = rule.Span.Text(), wasKey || strings.Contains(original, rule.Span.Text()+":")
			}
		}
	}
	return value, wasKey
}

// erasedByComment reports whether a comment took entries with it, and left no sign of that in the brackets.
func erasedByComment(tree *jsonc.Tree) bool {
	balanced := !slices.ContainsFunc(tree.Faults, func(f jsonc.Fault) bool { return f.Guess })
	return slices.ContainsFunc(tree.Faults, func(f jsonc.Fault) bool {
		_, taken, _ := strings.Cut(f.Span.Text(), "// note ")
		return f.Cause == jsonc.Comment && strings.Contains(taken, `"`) && (balanced || !strings.ContainsAny(taken, "[]{}"))
	})
}
