package main

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"mvdan.cc/sh/v3/shell"
)

// numbered writes a format once for each number from 1 to count, with commas between the lines.
func numbered(count int, format string) string {
	var all []string
	for i := range count {
		all = append(all, fmt.Sprintf(format, i+1))
	}
	return strings.Join(all, ",\n")
}

// shownChecks returns the check of each finding that text shows in full.
func shownChecks(text string) (checks []string) {
	for _, match := range regexp.MustCompile(`(?m) \[([a-z-]+)\]$`).FindAllStringSubmatch(text, -1) {
		checks = append(checks, match[1])
	}
	return checks
}

func TestTextPutsTheWorstFirstAndFoldsRepeats(t *testing.T) {
	m := newMachine(t, map[string]string{
		projectFile: `{"permissions": {"allow": ["Bash(make *)",` + "\n" + numbered(200, `"Bash(make t%d)"`) + "],\n" +
			`"deny": [` + numbered(5, `"Write(k%d)"`) + "]}}",
		localFile: "{,}",
	})
	out, _ := m.run(exitFindings, "check")
	wantEqual(t, shownChecks(out), "invalid-json", "ignored-specifier", "ignored-specifier", "ignored-specifier", "redundant-rule")
	wantContains(t, out, "+ 2 more of this kind on lines 205 and 206\n", "+ 199 more of this kind on lines 3-201\n", "6 errors, 200 infos", "--all")

	all, _ := m.run(exitFindings, "check", "--all")
	if len(shownChecks(all)) != 206 || strings.Contains(all, "more of this kind") || len(m.findings(1)) != 206 {
		t.Errorf("--all or JSON is not complete:\n%s", all)
	}
	annotations, _ := m.run(exitFindings, "check", "--format", "github")
	if at := strings.LastIndex(annotations, "::error"); at > strings.Index(annotations, "::notice") {
		t.Errorf("an error comes after a notice:\n%s", annotations)
	}
}

func TestFoldedErrorsKeepTheirPlaces(t *testing.T) {
	files := map[string]string{}
	for _, project := range []string{"a", "b", "c", "d", "e"} {
		files[project+"/"+projectFile] = `{"permissions": {"allow": ["Bash(make *)", "Bash(make a)"],` + "\n" + `"deny": ["Write(k)"]}}`
	}
	out, _ := newMachine(t, files).run(exitFindings, "check", ".")
	wantContains(t, strings.ReplaceAll(out, `\`, "/"),
		"+ 2 more of this kind in 2 other files\n     d/.claude/settings.json, line 2\n     e/.claude/settings.json, line 2\n\n",
		"+ 2 more of this kind in 2 other files\n\n5 errors, 5 infos")
}

func TestTheLastLineSaysWhatToRunNext(t *testing.T) {
	for text, want := range map[string]string{
		broken: `check --fix -C .* --isolated .* \.` + "`",
		`{"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "\"$CLAUDE_PROJECT_DIR\"/no.sh"}]}]}}`: "explain missing-script`",
		`{"permissions": {"allow": ["Bash(make *)",` + numbered(9, `"Bash(make t%d)"`) + "]}}":                `tidy -C .*settings\.json`,
		repaired: `audit -C '.*my repo 100%' --isolated`,
	} {
		status := exitOK
		if strings.HasPrefix(want, "check") || strings.HasPrefix(want, "explain") {
			status = exitFindings
		}
		m := newMachine(t, map[string]string{projectFile: text})
		out, _ := m.run(status, "check", "--isolated", ".")
		if !regexp.MustCompile("\nNext: `settings-ls " + want + ".*\n$").MatchString(out) {
			t.Fatalf("no %s at the end of:\n%s", want, out)
		}
		command := regexp.MustCompile("Next: `settings-ls (.*)`").FindStringSubmatch(out)[1]
		args, err := shell.Fields(command, nil)
		m.must(err)
		m.run(exitOK, args...)
	}
}
