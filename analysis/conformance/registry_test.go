package conformance

import (
	"encoding/json"
	"io/fs"
	"strings"
	"testing"

	"settings-ls/analysis/settings"
	"settings-ls/analysis/target"
)

type registryCase struct {
	loadingCase
	Registry map[string]json.RawMessage
}

// Which managed source counts does not depend on the system's paths, so the files lie as on Linux.
func TestRegistry(t *testing.T) {
	Run(t, "registry", Read[registryCase](t, "registry"), func(_ *testing.T, c registryCase, m *Mismatches) {
		env := c.Env()
		env.Device.Registry = func(key string) (string, error) {
			if hive, _, _ := strings.Cut(key, `\`); c.Registry[hive] != nil {
				return string(c.Registry[hive]), nil
			}
			return "", fs.ErrNotExist
		}
		want, got := c.Observed, settings.Load(env)
		if got.RefusesToStart != want.RefusesToStart {
			m.Addf("refuses to start: got %v, want %v", got.RefusesToStart, want.RefusesToStart)
		} else if !want.RefusesToStart {
			if got.Mode != want.Mode {
				m.Addf("mode: got %s, want %s", got.Mode, want.Mode)
			}
			*m = append(*m, c.departures(got.Reported())...)
		}
	})
}

// This follows the documentation: no macOS build can be recorded.
func TestManagedPreferences(t *testing.T) {
	list := func(model string) json.RawMessage {
		return json.RawMessage(`"<plist><dict><key>model</key><string>` + model + `</string></dict></plist>"`)
	}
	c := Case{Managed: json.RawMessage(`{"model": "file", "verbose": true}`), Files: map[string]json.RawMessage{}}
	for _, step := range [][2]string{{"/other.plist", "file"}, {"/com.anthropic.claudecode.plist", "machine"}, {"/dev/com.anthropic.claudecode.plist", "user"}} {
		c.Files["/preferences"+step[0]] = list(step[1])
		env := c.Env()
		env.Device.Preferences = target.Disk.Join(target.Disk.Dir(env.Dir), "preferences")
		got := settings.Load(env)
		if got.Lookup("model").Str() != step[1] || got.Lookup("verbose").IsTrue() != (step[1] == "file") {
			t.Errorf("with %s: %v", step[0], got.Merged.Plain())
		}
		if env.Isolated = true; settings.Load(env).Lookup("model") != nil {
			t.Errorf("with %s: a policy is read although isolated", step[0])
		}
	}
}
