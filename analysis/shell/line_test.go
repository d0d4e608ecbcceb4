package shell

import (
	"strings"
	"testing"
)

func TestParseFindsCommands(t *testing.T) {
	for text, want := range map[string]string{
		"a 1 && b 2>&1 | c; d # e":         "a 1, b, c, d",
		`a "b && c" > out`:                 `a "b && c"`,
		"time A=1 a; ! b":                  "time A=1 a, b",
		"a $(b `c`) <(d)":                  "a $(b `c`) <(d), b `c`, c, d",
		"if a; then (b); fi":               "a, b",
		"a > out b":                        "a b",
		`a; b "c`:                          `a, b "c`,
		"a <<EOF\n$(b)\nEOF":               "a, b",
		"a -m \"$(cat <<'E'\n$(b)\nE\n)\"": "a -m \"$(cat <<'E'\n$(b)\nE\n)\"",
	} {
		var got []string
		for _, command := range Parse(text).Commands {
			got = append(got, command.Text(0))
		}
		if strings.Join(got, ", ") != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestParseNamesObstacles(t *testing.T) {
	for text, want := range map[string]string{
		`a "$HOME/b" 'c $D' "{e,f}" $((1+2))`: "", "a $B": "the variable $B", "a {b,c}": "brace expansion", `a b\ c`: "an escaped space",
		`a "in $(b)" @{u} '{c,d}'`: "", `a "v$(b)"`: "a command substitution", "a @{u}..HEAD": "brace expansion", "a # {'b'}": "a quote inside braces",
		"a $(b)": "a command substitution", `a "b`: "a syntax error", strings.Repeat("a ", 6000): "more than 10,000 characters",
	} {
		if got := Parse(text).Obstacle; got != want {
			t.Errorf("%.40q: got %q, want %q", text, got, want)
		}
	}
}

func TestParseCutsAtPipes(t *testing.T) {
	line := Parse("a&&b 2>&1|c '|' |& d")
	if got, want := strings.Join(line.Stages, ", "), "a&&b 2>&1, c '|', d"; got != want {
		t.Errorf("stages: got %q, want %q", got, want)
	}
	if want := "a && b | c '|' |& d"; line.Joined != want {
		t.Errorf("joined: got %q, want %q", line.Joined, want)
	}
}

func TestDeepNestingIsSplitRoughly(t *testing.T) {
	line := Parse(strings.Repeat("echo $(", 1000) + "rm -r x" + strings.Repeat(")", 1000))
	if len(line.Commands) != 2 || line.Commands[1].Text(0) != "rm -r x" || line.Obstacle == "" {
		t.Errorf("%d commands, obstacle %q", len(line.Commands), line.Obstacle)
	}
}
