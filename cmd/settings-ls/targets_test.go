package main

import (
	"strings"
	"testing"
)

const (
	oldestRelease = `{"targets": {"claudeCode": "2.1.198"}}`
	twoSystems    = `{"targets": {"os": ["linux", "windows"]}}`
	// newerSpelling costs the whole file before 2.1.281.
	newerSpelling = `{"attribution": false}`
	bashOnly      = `{"permissions": {"deny": ["Bash(git push *)"]}}`
)

func TestAFindingNamesItsTargets(t *testing.T) {
	for _, c := range []struct{ config, settings, want string }{
		{oldestRelease, newerSpelling, "error: before Claude Code 2.1.281, `attribution`"},
		{oldestRelease, `{"permissions": {"allow": ["Bash(git:* x)"]}}`, "warning: since Claude Code 2.1.282, this rule"},
		{twoSystems, bashOnly, "warning: on Windows, this rule holds for Bash only"},
		{twoSystems, `{"permissions": {"deny": ["Read(~\\.ssh)"]}}`, "error: on Linux, this rule blocks nothing"},
		{twoSystems, `{"permissions": {"deny": ["Write(.env)"]}}`, "error: this rule"},
		{`{"targets": {"os": ["windows"]}}`, bashOnly, "warning: this rule holds for Bash only"},
	} {
		out, _ := newMachine(t, map[string]string{configFile: c.config, projectFile: c.settings}).run(exitFindings, "check")
		wantContains(t, out, c.want)
	}
}

func TestWhichFilesTargetsCover(t *testing.T) {
	m := newMachine(t, map[string]string{
		configFile: oldestRelease, projectFile: newerSpelling, "web/" + projectFile: newerSpelling, localFile: newerSpelling, userFile: newerSpelling,
	})
	wantEqual(t, m.findings(exitFindings, ".", userFile), projectFile+":invalid-value", "web/"+projectFile+":invalid-value")
	wantEqual(t, m.findings(exitOK, "--claude-version", "2.1.282", "."))
	wantEqual(t, m.findings(exitOK, "--no-config", "."))

	m.write(map[string]string{configFile: `{"targets": {"claudeCode": "2.1.300"}}`, "../home/" + configFile: oldestRelease})
	wantEqual(t, m.findings(exitFindings), userFile+":invalid-value", localFile+":invalid-value")

	m = newMachine(t, map[string]string{configFile: twoSystems, projectFile: bashOnly})
	wantEqual(t, m.findings(exitOK, "--os", "linux"))
}

func TestAReleaseThatIsNotModelled(t *testing.T) {
	m := newMachine(t, map[string]string{configFile: `{"targets": {"claudeCode": "2.1"}}`, projectFile: newerSpelling})
	wantEqual(t, m.findings(exitFindings), configFile+":invalid-config")

	m.write(map[string]string{configFile: `{"targets": {"claudeCode": "1.0.0"}}`, "web/" + projectFile: newerSpelling})
	out, _ := m.run(exitFindings, "check", ".")
	if strings.Count(out, "the answers are for 2.1.198") != 1 || strings.Count(out, "before Claude Code 2.1.281") != 2 {
		t.Errorf("want one note and two findings:\n%s", out)
	}
}

func TestALaterKeyDoesNothing(t *testing.T) {
	m := newMachine(t, map[string]string{projectFile: `{"effortLevel": "high", "maxEffortLevel": "low"}`})
	wantEqual(t, m.findings(exitOK), projectFile+":effort-ignored")
	wantEqual(t, m.findings(exitOK, "--claude-version", "2.1.198"), projectFile+":unknown-key")
}

func TestFixesKeepWhatWorksOnATarget(t *testing.T) {
	// Before 2.1.213 the first rule also matches a folder of that name further down.
	const rules = `{"permissions": {"allow": ["Edit(src/**)", "Edit(/src/**)"]}}`
	m := newMachine(t, map[string]string{configFile: oldestRelease, projectFile: rules})
	m.run(exitOK, "check", "--fix")
	wantContains(t, m.read(projectFile), "Edit(src/**)")

	const swapped = `{"permissions": {"allow": ["Edit(/src/**)", "Edit(src/**)"]}}`
	m.write(map[string]string{projectFile: swapped})
	m.run(exitOK, "check", "--fix")
	m.run(exitOK, "tidy", "--write", projectFile)
	wantContains(t, m.read(projectFile), "Edit(src/**)")

	m.run(exitOK, "check", "--fix", "--no-config")
	wantEqual(t, []string{m.read(projectFile)}, `{"permissions": {"allow": ["Edit(/src/**)"]}}`)
}

func TestExpectationsHoldOnEveryTarget(t *testing.T) {
	m := newMachine(t, map[string]string{projectFile: bashOnly, configFile: `{"targets": {"claudeCode": "2.1.287", "os": ["linux"]}, "expect": {"deny": ["/usr/bin/git push"]}}`})
	out, _ := m.run(exitFindings, "check")
	wantContains(t, out, "before Claude Code 2.1.309", "[failed-expectation]")
	wantEqual(t, m.findings(exitOK, "--claude-version", "2.1.309"))
}

func TestDiffOnTargets(t *testing.T) {
	const config = `{"targets": {"claudeCode": "2.1.250", "os": ["linux", "windows"]}}`
	m := newMachine(t, map[string]string{configFile: config, projectFile: bashOnly})
	m.commit()
	m.write(map[string]string{projectFile: `{"attribution": false, ` + bashOnly[1:]})
	m.wantLooser("with Claude Code 2.1.250 on Linux, the file stops loading")
	m.wantNoLooser("--no-config")

	m.write(map[string]string{projectFile: bashOnly})
	for _, c := range []struct{ old, now, want string }{
		{"2.1.250", "2.1.300", "no longer checked for Claude Code 2.1.250"},
		{`, "windows"`, "", "no longer checked for Windows"},
		{"2.1.250", "2.1.198", ""},
		{`"windows"`, `"windows", "macos"`, ""},
	} {
		if m.write(map[string]string{configFile: strings.Replace(config, c.old, c.now, 1)}); c.want == "" {
			m.wantNoLooser()
		} else {
			m.wantLooser(c.want)
		}
	}
}
