package target

import (
	"fmt"
	"path/filepath"
	"runtime"
	"testing"
)

func TestWindowsPathsOnAnyHost(t *testing.T) {
	below := func(name, dir string) string { return fmt.Sprint(Windows.Below(name, dir)) }
	for _, test := range [][2]string{
		{Windows.Join(`C:\Users\a`, ".claude", "settings.json"), `C:\Users\a\.claude\settings.json`},
		{Windows.Join(`C:\a\b`, "../c/d"), `C:\a\c\d`},
		{Windows.Join(`\\server\share`, "..", "a"), `\\server\share\a`},
		{Windows.Join(`\`, "a"), `\a`},
		{Windows.Clean("C:/a//b/"), `C:\a\b`},
		{Windows.Dir(`C:\a`), `C:\`},
		{Windows.Dir(`C:\`), `C:\`},
		{Windows.Base(`C:\a\b.json`), "b.json"},
		{Windows.Ext(`C:\a.b\c`), ""},
		{fmt.Sprint(Windows.IsAbs(`C:\a`), Windows.IsAbs(`\\server\share`), Windows.IsAbs("/a"), Windows.IsAbs("C:a")), "true true false false"},
		{fmt.Sprint(Windows.IsLocal(`a\b`), Windows.IsLocal(`a\..\..`), Windows.IsLocal("C:a")), "true false false"},
		{below(`C:\a\b\c`, `C:\a`), `b\ctrue`},
		{below(`C:\a`, `C:\`), "atrue"},
		{fmt.Sprint(Windows.Within(`C:\ab`, `C:\a`), Linux.Within(`/a\b`, "/a")), "false false"},
	} {
		if test[0] != test[1] {
			t.Errorf("got %s, want %s", test[0], test[1])
		}
	}
}

func TestTheHostsPathsAreThoseOfFilepath(t *testing.T) {
	host := OS(runtime.GOOS)
	for _, name := range []string{".", "..", "a", "a/../..", "/", "/a", "/a/b.c/", "a//b.json", `a\b`, "C:/a/b", `C:\a\..\b`} {
		got := fmt.Sprint(host.Clean(name), host.Dir(name), host.Ext(name), host.Join(name, "x"), host.IsAbs(name), host.IsLocal(name), host.Volume(name))
		want := fmt.Sprint(filepath.Clean(name), filepath.Dir(name), filepath.Ext(name), filepath.Join(name, "x"), filepath.IsAbs(name), filepath.IsLocal(name), filepath.VolumeName(name))
		if got != want {
			t.Errorf("%q: got %s, want %s", name, got, want)
		}
	}
}
