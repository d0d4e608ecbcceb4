package main

import (
	"encoding/json"
	"hash/crc32"
	"math/rand/v2"
	"strconv"
)

// A generator makes rules and calls like the saved approvals of a busy project.
type generator struct{ random *rand.Rand }

func (g generator) pick(choices ...string) string { return choices[g.random.IntN(len(choices))] }

func (g generator) word() string {
	return g.pick("api", "web", "db", "auth", "docs", "jobs") + strconv.Itoa(g.random.IntN(2000))
}

func (g generator) shellCommand() string {
	return g.pick("pnpm --filter ", "cargo test -p ", "gh pr view ", "terraform plan -target ", "./scripts/", "pytest tests/") + g.word()
}

func (g generator) rules(count int) []string {
	rules := make([]string, count)
	for i := range rules {
		rules[i] = g.pick(
			"Bash("+g.shellCommand()+")", "Bash("+g.shellCommand()+":*)", "Bash("+g.shellCommand()+" --"+g.word()+" *)",
			"Bash(CI=1 "+g.shellCommand()+" 2>&1)", "Read(//srv/"+g.word()+"/**)", "Edit(packages/"+g.word()+"/**/*.ts)",
			"WebFetch(domain:"+g.word()+".example.test)", "mcp__tracker__"+g.word(), "Skill("+g.word()+")",
		)
	}
	return rules
}

func (g generator) call() string {
	return g.pick(
		"Bash("+g.shellCommand()+")", "Bash("+g.shellCommand()+" && "+g.shellCommand()+" | tail -n 5)", "Read(/srv/"+g.word()+"/a.txt)",
		"Edit(packages/"+g.word()+"/src/a.ts)", "WebFetch(https://"+g.word()+".example.test/a)", "mcp__tracker__"+g.word(),
	)
}

// settingsWith puts about a tenth of the rules in deny and a tenth in ask, each always in the same list.
func settingsWith(rules []string) string {
	lists := map[string][]string{}
	for _, rule := range rules {
		list := []string{"deny", "ask", "allow"}[min(crc32.ChecksumIEEE([]byte(rule))%10, 2)]
		lists[list] = append(lists[list], rule)
	}
	return string(must(json.MarshalIndent(map[string]any{"model": "sonnet", "env": map[string]string{"CI": "1"}, "permissions": lists}, "", "  ")))
}
