package main

import (
	"os"
	"strings"
	"testing"
)

func TestDiffOfTheConfiguration(t *testing.T) {
	const config = `{"expect": {"deny": ["Read(.env)"], "ask": ["Bash(make)"]}, "checks": {"unused-ignore": "error"}, "layers": {"org/*.json": "managed"},
		"ignore": [{"check": "secret", "key": "env.A", "reason": "demo"}]}`
	m := newMachine(t, map[string]string{configFile: config, "org/a.json": "{}"})
	m.commit()
	for _, test := range []struct{ old, now, want string }{
		{`"Read(.env)"`, ``, "`Read(.env)` is no longer expected"},
		{`["Read(.env)"], "ask": [`, `[], "ask": ["Read(.env)", `, "`Read(.env)` is no longer expected"},
		{`], "ask": [`, `, `, ""},
		{`"Read(.env)"`, `"Read(a)", /* why */ "Read(.env)",`, ""},
		{`"error"`, `"error", "failed-expectation": "off"`, "from error to off"},
		{`"unused-ignore": "error"`, ``, "from error to info"},
		{`"error"`, `"error", "invalid-config": "error"`, ""},
		{`"env.A"`, `"env"`, "more findings of `secret`"},
		{`"env.A"`, `"env.AB"`, "more findings of `secret`"},
		{`"env.A", "reason": "demo"`, `"env.A.b", "reason": "other"`, ""},
		{`"managed"`, `"user"`, "no longer checked as `managed`"},
		{`"org/*.json"`, `"org/a.json": "user", "org/*.json"`, "`org/a.json` is no longer checked"},
		{`"org/*.json"`, `"more/*.json": "user", "org/*.json"`, ""},
		{`}]}`, `}]`, "syntax error"},
	} {
		if m.write(map[string]string{configFile: strings.Replace(config, test.old, test.now, 1)}); test.want == "" {
			m.wantNoLooser()
		} else {
			m.wantLooser(test.want)
		}
	}
	m.write(map[string]string{configFile: config, "sub/" + configFile: "{}"})
	m.wantLooser("from error to info")
	m.must(os.Rename(m.path(configFile), m.path(".claude/settings-ls.json")))
	m.wantLooser("is gone")
	m.link("nowhere", configFile)
	m.wantLooser("is gone")
}

func TestDiffOfADeletedConfiguration(t *testing.T) {
	const lax = `{"checks": {"bare-bash": "off"}, "ignore": [{"check": "secret", "reason": "demo"}]}`
	for _, test := range []struct {
		deleted, inherited string
		looser             bool
	}{
		{lax, "", false},
		{lax, lax, false},
		{lax, `{"checks": {"secret": "off"}}`, true},
		{"{}", `{"ignore": [{"check": "secret", "reason": "demo"}]}`, true},
		{`{"checks": {"unused-ignore": "error"}}`, "", true},
		{expectation, "", true},
		{expectation, expectation, true},
	} {
		m := newMachine(t, map[string]string{"sub/" + configFile: test.deleted})
		if test.inherited != "" {
			m.write(map[string]string{configFile: test.inherited})
		}
		m.commit()
		if m.must(os.Remove(m.path("sub/" + configFile))); test.looser {
			m.wantLooser("is gone")
		} else {
			m.wantNoLooser()
		}
	}
}
