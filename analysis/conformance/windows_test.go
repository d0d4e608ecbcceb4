package conformance

import (
	"slices"
	"testing"

	"settings-ls/analysis/hook"
	"settings-ls/analysis/permission"
	"settings-ls/analysis/settings"
	"settings-ls/analysis/target"
)

type startCase struct {
	Case
	Observed struct {
		RefusesToStart bool
		DroppedLayers  []string
		Mode           string
	}
}

func TestStartOnWindows(t *testing.T) {
	Run(t, "windows", Read[startCase](t, "windows-start"), func(_ *testing.T, c startCase, m *Mismatches) {
		want, got := c.Observed, settings.Load(c.Env())
		var dropped []string
		for _, d := range got.Documents {
			if d.State == settings.Dropped {
				dropped = append(dropped, d.Layer.String())
			}
		}
		if got.RefusesToStart != want.RefusesToStart || !want.RefusesToStart && (got.Mode != want.Mode || !slices.Equal(dropped, want.DroppedLayers)) {
			m.Addf("got %v %v %s, want %v", got.RefusesToStart, dropped, got.Mode, want)
		}
	})
}

// These are the hooks that the Windows build started for one call.
func TestConditionsOnWindows(t *testing.T) {
	policy := settings.Load(Case{OS: target.Windows}.Env()).Policy()
	call := policy.AsHooksSee(permission.NewCall("Read", `C:\repo\src\m.txt`))
	for condition, want := range map[string]bool{
		"Read(C:/repo/src/**)": true, `Read(src\**)`: false, "Read(src/**)": true, "Read(//c/repo/**)": true,
		`Read(C:\repo\src\m.txt)`: true, "Read(*/m.txt)": true, `Read(*\m.txt)`: true, "Read(*.txt)": true,
	} {
		if got, decided := hook.Holds(condition, policy, call); got != want || !decided {
			t.Errorf("%s: holds %v (decided: %v), want %v", condition, got, decided, want)
		}
	}
}
