package powershell

import (
	"strings"
	"testing"
)

// outline writes a line as its commands, each with the values of its words, and then what else it has.
func outline(line *Line) string {
	var parts []string
	for _, command := range line.Commands {
		words := []string{command.Name.Value}
		for _, arg := range command.Args {
			words = append(words, arg.Value)
		}
		parts = append(parts, strings.Join(words, "·"))
	}
	for _, file := range line.Outputs {
		parts = append(parts, ">"+file.Value)
	}
	switch {
	case line.Broken:
		return "broken"
	case line.Doubt != "":
		return "doubt"
	case line.Obstacle != "":
		parts = append(parts, "obstacle")
	case len(line.Expressions) > 0:
		parts = append(parts, "expression")
	}
	return strings.Join(parts, " / ")
}

var outlines = map[string]string{
	"a b | c; d\ne":                  "a·b / c / d / e",
	"a |\n b\n | c":                  "a / b / c",
	"a `\n -b # c; d":                "a·-b",
	`a 'b''c; d' "e""f" g'h i' j#k`:  `a·b'c; d·e"f·gh i·j#k`,
	"a \"`$b`t\" '$c'":               "a·$b\t·$c",
	"a @'\n$(b)\n'@ c":               "a·$(b)·c",
	"a -b:'c d' e, f":                "a·-b:c d·e, f",
	"a 2>&1 >$null *>> 'b c'":        "a / >b c",
	"& 'a b' c; . d":                 "a b·c / d",
	"7z x":                           "7z·x",
	"a $b":                           "a·$b",
	"$a = 1; exit 0":                 "expression",
	"'a' > b":                        ">b / expression",
	"a && b || c":                    "a / b / c / obstacle",
	"a &":                            "a / obstacle",
	`a "$b"`:                         `a·"$b" / obstacle`,
	"a $b.c":                         "a·$b.c / obstacle",
	`a "$(b ')')"`:                   `a·"$(b ')')" / b·) / obstacle`,
	"a @b/c":                         "a·@b/c",
	"a @b":                           "a·@b / obstacle",
	"a --% ; b":                      "a·--% / obstacle",
	"$a = b":                         "b / obstacle",
	"@{a = b; 'c' = d}":              "b / d / obstacle",
	"if (a) { b }\nelse { c } d":     "a / b / c / d / obstacle",
	"foreach ($a in b) { c }":        "b / c / obstacle",
	"do { a } while (b); c":          "a / b / c / obstacle",
	"try { a } catch [B], [C] { d }": "a / d / obstacle",
	"a | foreach { b }":              "a / foreach·{ b } / b / obstacle",
	"[A]::b((c), 1)":                 "c / obstacle",
	"a 'b":                           "broken",
	"a |":                            "broken",
	"a && ":                          "broken",
	"a | 'b'":                        "broken",
	"a < b":                          "broken",
	"a )":                            "broken",
	"a “b; c”":                       "doubt",
	"a –b":                           "doubt",
	"<# a #> b":                      "doubt",
	"class A { }":                    "doubt",
	strings.Repeat("(", 10000) + "a": "doubt",
	strings.Repeat("@{", 100):        "doubt",
}

func TestParse(t *testing.T) {
	for text, want := range outlines {
		if got := outline(Parse(text)); got != want {
			t.Errorf("%.60q: got %q, want %q", text, got, want)
		}
	}
}

// FuzzParse holds that a command before a line changes nothing in it, and that each command of a plain line reads the same alone.
func FuzzParse(f *testing.F) {
	for text := range outlines {
		f.Add(text[:min(len(text), 200)])
	}
	f.Fuzz(func(t *testing.T, text string) {
		line := Parse(text)
		if longer := Parse("a;" + text); line.Doubt == "" && (len(longer.Commands) != len(line.Commands)+1 || !strings.HasSuffix(outline(longer), outline(line))) {
			t.Fatalf("%q reads as %q, but as %q after a command", text, outline(line), outline(longer))
		}
		if !line.Plain() {
			return
		}
		for _, command := range line.Commands {
			if !strings.Contains(text, command.Text) || command.Name.Kind != Literal {
				t.Fatalf("%q has the command %+v", text, command)
			}
			if alone := Parse("a | " + command.Text); !alone.Plain() || len(alone.Commands) != 2 || len(alone.Commands[1].Args) != len(command.Args) {
				t.Fatalf("%q of %q reads as %q alone", command.Text, text, outline(alone))
			}
		}
	})
}
