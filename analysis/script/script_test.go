package script

import (
	"slices"
	"strings"
	"testing"
)

var seeds = map[string]string{
	"sh":     "set -e\nf() { echo \"$1\" >&2; return 1; }\nx=$(cat)\ncase $(jq -r '.a.b // .c' <<<\"$x\") in a) f no ;; *) cat <<E\n{\"a\": {\"b\": \"$x\"}}\nE\nesac\nbash -c 'exit 2'\npython3 -c 'import json,sys; print({\"a\": json.load(sys.stdin)[\"b\"]})'",
	"python": "import sys\ndef f(a, b=1):\n  if not a: return 1\n  print(json.dumps({'a': {**a}}), f'{a!r}{{')\ntry: x = json.load(sys.stdin).get('a', {})['b']\nexcept E: raise SystemExit('no')\nsys.exit(f(x))",
	"node":   "const { a: { b } } = JSON.parse(read(process.stdin))\nconst f = async (x) => { switch (x) { case 1: return `${x}`; default: process.exit(1) } }\nif (/[/]/.test(b)) f(1); else for (const y of b) f(y).catch(e => e)",
}

func FuzzParse(f *testing.F) {
	for interpreter, text := range seeds {
		if code := Parse("", interpreter, text); code == nil || len(code.Steps) == 0 || len(code.Reads) == 0 {
			f.Fatalf("the %s seed is not understood", interpreter)
		}
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for interpreter := range seeds {
			code := Parse("", interpreter, text)
			if code == nil {
				continue
			}
			places := slices.Concat(code.Arguments, code.Downloads)
			for _, step := range code.Steps {
				code.LastWords(step)
				code.ExitAfter(step)
				places = append(places, step.Excerpt)
				for _, answer := range step.Answers {
					places = append(places, answer.Excerpt)
				}
			}
			for _, read := range code.Reads {
				places = append(places, read.Excerpt)
			}
			for _, use := range code.Variables {
				places = append(places, use.Excerpt)
			}
			for _, at := range places {
				if at.Start < 0 || at.Start > at.End || at.End > len(text) {
					t.Errorf("%s: %q is at %d to %d", interpreter, at.Text, at.Start, at.End)
				}
			}
			if len(places) > maxWork+len(text) {
				t.Errorf("%s: %d steps, answers and reads", interpreter, len(places))
			}
		}
	})
}

func TestHostileScriptsArePassedOver(t *testing.T) {
	doubling := "f0() { :; }\n"
	for i := range 40 {
		doubling += "f" + strings.Repeat("0", i+2) + "() { f" + strings.Repeat("0", i+1) + "; f" + strings.Repeat("0", i+1) + "; }\n"
	}
	for name, test := range map[string]struct{ interpreter, text string }{
		"large":          {"sh", strings.Repeat("exit 1\n", MaxSize)},
		"binary":         {"sh", "exit 1\x00"},
		"deep shell":     {"sh", strings.Repeat("{ ", 5000) + "exit 1" + strings.Repeat("; }", 5000)},
		"doubling calls": {"sh", doubling + "f" + strings.Repeat("0", 41)},
		"deep brackets":  {"python", strings.Repeat("(", 30000) + strings.Repeat(")", 30000)},
		"deep templates": {"node", strings.Repeat("`${", 20000)},
		"long function":  {"sh", "f() { : " + strings.Repeat("a ", 15000) + "; }\n" + strings.Repeat("f\n", 15000)},
		"long output":    {"sh", "x=" + strings.Repeat("a", 4000) + "\necho " + strings.Repeat("$x ", 15000)},
		"embedded code":  {"sh", "f() { python3 -c '" + strings.Repeat("a=1;", 8000) + "'; }\n" + strings.Repeat("f\n", 15000)},
		"long formula":   {"python", "def f():\n  " + strings.Repeat("a+", 15000) + "a\n" + strings.Repeat("f()\n", 8000)},
		"many answers":   {"python", "def f(x):\n  return x\n  return x\nx = {'a': 1}\n" + strings.Repeat("x = f(x)\n", 64)},
		"long path":      {"node", "const x = JSON.parse(stdin)\nx" + strings.Repeat(".a", 30000)},
		"other language": {"ruby", "exit 1"},
	} {
		if Parse("", test.interpreter, test.text) != nil {
			t.Errorf("%s: it is analysed", name)
		}
	}
}

func TestTheFirstLineNamesTheLanguage(t *testing.T) {
	for _, first := range []string{"#!/usr/bin/env -S python3 -u\r", "#! /opt/versions/3.12/bin/python3.12", "#!/home/node/bin/python"} {
		if code := Parse("guard", "", first+"\nif a:\n  exit(1)"); code == nil || len(code.Steps) != 1 || code.Steps[0].In == nil {
			t.Errorf("%q is not read as Python", first)
		}
	}
}
