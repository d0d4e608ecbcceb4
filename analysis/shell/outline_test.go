package shell

import (
	"fmt"
	"strings"
	"testing"
)

// marks joins the names whose condition holds.
func marks(pairs ...any) (text string) {
	for i := 0; i < len(pairs); i += 2 {
		if pairs[i+1].(bool) {
			text += " " + pairs[i].(string)
		}
	}
	return text
}

func checkOutlines(t *testing.T, tests map[string]string, describe func(command string, o *Outline) []string) {
	t.Helper()
	for command, want := range tests {
		if got := strings.Join(describe(command, OutlineOf(command)), "; "); got != want {
			t.Errorf("%s\n got %s\nwant %s", command, got, want)
		}
	}
}

func TestOutlineScripts(t *testing.T) {
	checkOutlines(t, map[string]string{
		`make fmt`:                                  ``,
		`"$DIR"/a.sh x`:                             `"$DIR"/a.sh = DIR|/a.sh| last`,
		`~/my\ a.sh`:                                `~/my\ a.sh = HOME|/my a.sh| last`,
		`"~/a.sh"`:                                  `"~/a.sh" = |~/a.sh| last`,
		`${DIR:-.}/a.sh`:                            `${DIR:-.}/a.sh = DIR|/a.sh| defaulted last`,
		`$(git rev-parse --show-toplevel)/a`:        `$(git rev-parse --show-toplevel)/a = |/a| inexact last`,
		`D=/x; $D/a.sh`:                             ``,
		`A=1 env B=2 timeout 5 ./a`:                 `./a = |./a| last`,
		`/usr/bin/python3.12 -u a.py`:               `a.py = |a.py|python last`,
		`sudo -u ci /usr/bin/ruby3.2 a.rb`:          `a.rb = |a.rb|ruby last`,
		`env -C /tmp ./a.sh`:                        `./a.sh = |./a.sh| moved last`,
		`. ./a.sh`:                                  `./a.sh = |./a.sh|. last`,
		`python -m ruff check a.py`:                 ``,
		`node -e 'x' a.js`:                          ``,
		`bash -eu hooks/a`:                          `hooks/a = |hooks/a|bash last`,
		`uv run --with rich python a.py`:            `a.py = |a.py|python last`,
		`uv run --directory=x a.py`:                 `a.py = |a.py|uv moved last`,
		`uv run --quiet ruff a.py`:                  ``,
		`npx -y prettier a.js`:                      ``,
		`npx -y tsx a.ts`:                           `a.ts = |a.ts|tsx last`,
		`bun run lint/all`:                          ``,
		`pwsh -ExecutionPolicy Bypass -File a.ps1`:  `a.ps1 = |a.ps1|pwsh last`,
		`cd "$DIR/x" && .venv/bin/python a.py`:      `.venv/bin/python = DIR|/x/.venv/bin/python| last; a.py = DIR|/x/a.py|python last`,
		`cd x && ./a.sh`:                            `./a.sh = |./a.sh| moved last`,
		`[ -x ./a.sh ] && ./a.sh`:                   `./a.sh = |./a.sh| optional last`,
		`./a.sh || true`:                            `./a.sh = |./a.sh| optional`,
		`./a.sh | cat; ./b.sh`:                      `./a.sh = |./a.sh|; ./b.sh = |./b.sh| last`,
		`bash -lc 'node $DIR/a.js'`:                 `$DIR/a.js = DIR|/a.js|node last`,
		`bash -c "node '$CLAUDE_PROJECT_DIR/a.js'"`: ``,
	}, func(command string, o *Outline) (got []string) {
		for _, s := range o.Scripts {
			got = append(got, fmt.Sprintf("%s = %s|%s|%s", command[s.Start:s.End], s.Variable, s.Text, s.Interpreter)+
				marks("defaulted", s.Defaulted, "inexact", !s.Exact, "moved", s.Moved, "optional", s.Optional, "last", s.Last))
		}
		return got
	})
}

func TestOutlineVariables(t *testing.T) {
	checkOutlines(t, map[string]string{
		`x $A "${B}" '$C' ${D:-d} $1 $?`:                `$A splits; ${B} quoted; ${D:-d} splits optional`,
		`F=$A; read G; for H in x; do y $F $G $H; done`: `$A`,
		`sh -c 'x "$A"'`:                                `$A quoted`,
	}, func(command string, o *Outline) (got []string) {
		for _, use := range o.Variables {
			got = append(got, command[use.Start:use.End]+marks("quoted", use.Quoted, "splits", use.Splits, "optional", use.Optional))
		}
		return got
	})
}

func TestOutlineSyntax(t *testing.T) {
	checkOutlines(t, map[string]string{
		`node C:\Users\a.js .claude\b $D\hooks\c hooks\d.py`:              `C:\Users\a.js; .claude\b; \hooks\c; hooks\d.py`,
		`node "C:\Users\a.js" C:\\a.js my\ a.sh; grep a\.js; printf a:\n`: ``,
		`[[ a ]] && source x &>/dev/null; [ a == b ]`:                     `[[ ]]; source; &>; == in a test`,
		`bash -c '[[ a ]]'; sh -c 'cat <<< a'`:                            `<<<`,
		`echo 'a`:                                                         `invalid at 'a`,
		`bash -c 'echo "a'`:                                               `invalid at "a`,
		strings.Repeat("$(", 1<<20):                                       ``,
	}, func(command string, o *Outline) (got []string) {
		if o.Invalid != nil {
			return []string{"invalid at " + command[o.Invalid.Start:o.Invalid.End]}
		}
		for _, excerpt := range append(o.Backslashed, o.Bashisms...) {
			got = append(got, excerpt.Text)
		}
		return got
	})
}

func TestOutlineOfArgs(t *testing.T) {
	scripts := OutlineOfArgs([]string{"node", "--no-warnings", "${CLAUDE_PROJECT_DIR}/a b.js"}).Scripts
	if len(scripts) != 1 || scripts[0].Index != 2 || scripts[0].Variable != "CLAUDE_PROJECT_DIR" || scripts[0].Text != "/a b.js" {
		t.Errorf("scripts = %+v", scripts)
	}
	if scripts := OutlineOfArgs([]string{"sh", "-c", "./a.sh"}).Scripts; scripts != nil {
		t.Errorf("scripts of sh -c = %+v", scripts)
	}
}
