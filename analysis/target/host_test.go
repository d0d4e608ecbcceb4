package target

import "testing"

func TestAnotherSystemSeesTheSameFiles(t *testing.T) {
	for _, test := range []struct {
		os            OS
		there, onDisk string
	}{
		{Linux, "/", `C:\`},
		{Linux, "/repo/a", `C:\repo\a`},
		{Linux, "/home/dev/.claude", `C:\Users\dev\.claude`},
		{Linux, "/homes", `C:\homes`},
		{MacOS, "/Users/dev", `C:\Users\dev`},
		{Linux, "/mnt/d", `D:\`},
		{Linux, "/mnt/d/home/a", `D:\home\a`},
		{Linux, "/mnt/c/a", `C:\mnt\c\a`},
		{Linux, "/mnt/unc/server/share/a", `\\server\share\a`},
		{Linux, "a/b", `a\b`},
		{Linux, "", ""},
	} {
		if got := translate(test.there, test.os, Windows); got != test.onDisk {
			t.Errorf("%q on Windows: got %q, want %q", test.there, got, test.onDisk)
		}
		if got := translate(test.onDisk, Windows, test.os); got != test.there {
			t.Errorf("%q on %s: got %q, want %q", test.onDisk, test.os, got, test.there)
		}
	}
}
