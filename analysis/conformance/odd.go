package conformance

import (
	"math/rand/v2"

	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/lint"
)

// OddRule returns a settings file with one rule, put together from pieces that people get wrong.
func OddRule(seed uint64) lint.ExampleFile {
	names := []string{"Bash", "Bash", "Bash", "Read", "Read", "Edit", "Write", "WebFetch", "Agent", "Skill", "Cd", "PowerShell", "mcp__s", "bash", "", "MCP"}
	pieces := []string{
		"*", "*", ":*", " ", " ", "a", "git", "git push", "rm", "-f", "--", "/", "//", "~", "./", "..", "!", "^", "#", ",", "|", "&&", ">", ":", "=", ".", "(", ")",
		"{a,b}", "[", "]", `\`, `"`, "'", "$HOME", "domain:", "a.test", "://", "C:", "home/dev", "__", "é", "İ", "\n", "command:", "find", "curl", ".env",
	}
	random := rand.New(rand.NewPCG(seed, 1))
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	rule := ""
	for range random.IntN(5) {
		rule += pick(pieces...)
	}
	if random.IntN(5) > 0 {
		rule = "(" + rule + ")"
	}
	rule = jsonc.Quote(pick(names...) + rule)
	text := `{"permissions": {"` + pick("allow", "ask", "deny") + `": [` + rule + "]}}"
	return lint.ExampleFile{Path: ShortNames[pick("user", "local")], Text: text}
}
