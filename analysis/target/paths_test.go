package target

import (
	"fmt"
	"path/filepath"
	"testing"
)

func TestWindowsPathsOnAnyHost(t *testing.T) {
	below := func(name, dir string) string { return fmt.Sprint(Windows.Paths().Below(name, dir)) }
	for _, test := range [][2]string{
		{Windows.Paths().Join(`C:\Users\a`, ".claude", "settings.json"), `C:\Users\a\.claude\settings.json`},
		{Windows.Paths().Join(`C:\a\b`, "../c/d"), `C:\a\c\d`},
		{Windows.Paths().Join(`\\server\share`, "..", "a"), `\\server\share\a`},
		{Windows.Paths().Join(`\`, "a"), `\a`},
		{Windows.Paths().Clean("C:/a//b/"), `C:\a\b`},
		{Windows.Paths().Dir(`C:\a`), `C:\`},
		{Windows.Paths().Dir(`C:\`), `C:\`},
		{Windows.Paths().Base(`C:\a\b.json`), "b.json"},
		{Windows.Paths().Ext(`C:\a.b\c`), ""},
		{fmt.Sprint(Windows.Paths().IsAbs(`C:\a`), Windows.Paths().IsAbs(`\\server\share`), Windows.Paths().IsAbs("/a"), Windows.Paths().IsAbs("C:a")), "true true false false"},
		{fmt.Sprint(Windows.Paths().IsLocal(`a\b`), Windows.Paths().IsLocal(`a\..\..`), Windows.Paths().IsLocal("C:a")), "true false false"},
		{below(`C:\a\b\c`, `C:\a`), `b\ctrue`},
		{below(`C:\a`, `C:\`), "atrue"},
		{fmt.Sprint(Windows.Paths().Within(`C:\ab`, `C:\a`), Linux.Paths().Within(`/a\b`, "/a")), "false false"},
	} {
		if test[0] != test[1] {
			t.Errorf("got %s, want %s", test[0], test[1])
		}
	}
}

func TestTheHostsPathsAreThoseOfFilepath(t *testing.T) {
	host := Disk
	for _, name := range []string{".", "..", "a", "a/../..", "/", "/a", "/a/b.c/", "a//b.json", `a\b`, "C:/a/b", `C:\a\..\b`} {
		got := fmt.Sprint(host.Clean(name), host.Dir(name), host.Ext(name), host.Join(name, "x"), host.IsAbs(name), host.IsLocal(name), host.Volume(name))
		want := fmt.Sprint(filepath.Clean(name), filepath.Dir(name), filepath.Ext(name), filepath.Join(name, "x"), filepath.IsAbs(name), filepath.IsLocal(name), filepath.VolumeName(name))
		if got != want {
			t.Errorf("%q: got %s, want %s", name, got, want)
		}
	}
}
