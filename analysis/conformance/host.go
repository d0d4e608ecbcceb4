package conformance

import (
	"os"
	"testing"

	"settings-ls/analysis/target"
)

// Link makes a symbolic link, or skips the test: Windows needs a privilege for that, and wine only pretends.
func Link(t testing.TB, to, path string) {
	t.Helper()
	err := os.Symlink(to, path)
	if err == nil {
		_, err = os.Readlink(path)
	}
	switch {
	case err == nil:
	case target.Host == target.Windows:
		t.Skipf("no symbolic links here: %v", err)
	default:
		t.Fatal(err)
	}
}

// NeedShell skips a test whose hooks are written for /bin/sh.
func NeedShell(t testing.TB) {
	t.Helper()
	if target.Host == target.Windows {
		t.Skip("needs /bin/sh")
	}
}
