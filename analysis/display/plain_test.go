package display

import "testing"

func TestPlain(t *testing.T) {
	for message, want := range map[string]string{
		"no quotation":                        "no quotation",
		"`a` hides `b`; write `\"c\": 1`":     "‘a’ hides ‘b’; write ‘\"c\": 1’",
		"`a`/`b`, or ``":                      "‘a’/‘b’, or ‘’",
		"`Bash(echo `date`)` is under `Bash`": "‘Bash(echo `date`)’ is under ‘Bash’",
		"`cd `./root`` fails":                 "‘cd `./root`’ fails",
		"a lone ` stays":                      "a lone ` stays",
	} {
		if got := Plain(message); got != want {
			t.Errorf("%s gives %s", message, got)
		}
	}
}
