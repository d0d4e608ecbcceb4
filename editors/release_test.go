//go:build e2e

package editors_test

import (
	"archive/zip"
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"
)

// releaseVersion is the one that .ci/run builds.
const releaseVersion = "0.0.0-ci"

var nodePlatform = runtime.GOOS + "-" + strings.Replace(runtime.GOARCH, "amd64", "x64", 1)

// newReleaseMachine returns a machine with a copy of the release in "release", far from the checkout.
func newReleaseMachine(t *testing.T) *machine {
	m := newMachine(t)
	if err := os.CopyFS(m.release(""), os.DirFS(cmp.Or(os.Getenv("SETTINGS_LS_RELEASE"), "../dist/"+releaseVersion))); err != nil {
		t.Fatalf("%v; run ./release.sh %s first", err, releaseVersion)
	}
	return m
}

func (m *machine) release(name string) string { return filepath.Join(m.root, "release", name) }

// wantMainJob has an installed program find a dead deny rule, and pass its repair.
func (m *machine) wantMainJob(program string) {
	m.t.Helper()
	wantText(m.t, m.run(m.project, program, "--version"), releaseVersion)
	m.write("job/.claude/settings.json", `{"permissions": {"deny": ["Write(.env)"]}}`)
	output, status := m.status(filepath.Join(m.root, "job"), program, "check", "--isolated")
	if wantText(m.t, output, ".claude/settings.json:1:", "error", "`Edit(.env)`"); status != 1 {
		m.t.Errorf("a dead deny rule gives status %d", status)
	}
	m.write("job/.claude/settings.json", `{"permissions": {"deny": ["Edit(.env)"]}}`)
	m.run(filepath.Join(m.root, "job"), program, "check", "--isolated")
}

func TestReleaseIsWhole(t *testing.T) {
	m := newReleaseMachine(t)
	sums := m.run(m.release(""), "shasum", "-a", "256", "-c", "SHA256SUMS")
	for suffix, want := range map[string]int{".tar.gz": 4, ".zip": 2, ".vsix": 8, ".tgz": 7, ".whl": 6} {
		if got := strings.Count(sums, suffix+": OK"); got != want {
			t.Errorf("%d files end in %s, want %d", got, suffix, want)
		}
	}
	// Every package of a platform holds the very binary that its archive does.
	for _, p := range []struct{ archive, node, tag string }{
		{"linux_amd64.tar.gz", "linux-x64", "musllinux_1_1_x86_64"}, {"linux_arm64.tar.gz", "linux-arm64", "musllinux_1_1_aarch64"},
		{"darwin_amd64.tar.gz", "darwin-x64", "macosx_12_0_x86_64"}, {"darwin_arm64.tar.gz", "darwin-arm64", "macosx_12_0_arm64"},
		{"windows_amd64.zip", "win32-x64", "win_amd64"}, {"windows_arm64.zip", "win32-arm64", "win_arm64"},
	} {
		want := m.binaryIn("*_" + p.archive)
		for _, pattern := range []string{"*-" + p.node + "-*.tgz", "*-" + p.node + "-*.vsix", "*-" + strings.Replace(p.node, "linux", "alpine", 1) + "-*.vsix", "*" + p.tag + ".whl"} {
			if m.binaryIn(pattern) != want {
				t.Errorf("%s holds another binary than %s", pattern, p.archive)
			}
		}
	}
}

// binaryIn returns the content of the executable in the one file of the release that matches a pattern.
func (m *machine) binaryIn(pattern string) string {
	m.t.Helper()
	files, _ := filepath.Glob(m.release(pattern))
	if len(files) != 1 {
		m.t.Fatalf("%s matches %q", pattern, files)
	}
	var tree fs.FS
	if strings.HasSuffix(pattern, "gz") {
		folder := m.t.TempDir()
		m.run(folder, "tar", "-xzf", files[0])
		tree = os.DirFS(folder)
	} else {
		archive, err := zip.OpenReader(files[0])
		if err != nil {
			m.t.Fatal(err)
		}
		defer func() { _ = archive.Close() }()
		tree = archive
	}
	shallow, _ := fs.Glob(tree, "*/settings-ls*")
	deep, _ := fs.Glob(tree, "*/*/settings-ls*")
	for _, name := range append(shallow, deep...) {
		if info, err := fs.Stat(tree, name); err == nil && info.Mode()&0o111 == 0o111 {
			content, _ := fs.ReadFile(tree, name)
			return string(content)
		}
	}
	m.t.Fatalf("%s holds no executable", files[0])
	return ""
}

func TestArchive(t *testing.T) {
	m := newReleaseMachine(t)
	name := fmt.Sprintf("settings-ls_%s_%s_%s", releaseVersion, runtime.GOOS, runtime.GOARCH)
	m.run(m.root, "tar", "-xzf", m.release(name+".tar.gz"))
	m.run(filepath.Join(m.root, name), "ls", "README.md", "docs/editors.md", "editors/nvim/lsp/settings_ls.lua",
		"editors/helix/languages.toml", "editors/emacs/claude-settings.el", "editors/claude-code/.claude-plugin/plugin.json")
	m.wantMainJob(filepath.Join(m.root, name, "settings-ls"))
}

func TestWheel(t *testing.T) {
	m := newReleaseMachine(t)
	m.run(m.root, "python3", "-m", "venv", "venv")
	pip, program := filepath.Join(m.root, "venv/bin/pip"), filepath.Join(m.root, "venv/bin/settings-ls")
	// pip picks the wheel by its tags.
	local := []string{"--disable-pip-version-check", "--no-index", "--find-links", m.release(""), "--pre", "settings-ls"}
	m.run(m.root, pip, append([]string{"install"}, local...)...)
	m.wantMainJob(program)
	musl := "musllinux_1_1_" + map[string]string{"amd64": "x86_64", "arm64": "aarch64"}[runtime.GOARCH]
	m.run(m.root, pip, append([]string{"download", "--only-binary=:all:", "--platform", musl}, local...)...)

	m.run(m.root, pip, "uninstall", "--yes", "settings-ls")
	if _, err := os.Stat(program); err == nil {
		t.Error("pip leaves the binary behind")
	}
}

func TestNpmPackage(t *testing.T) {
	m := newReleaseMachine(t)
	launcher, binary := m.release("settings-ls-"+releaseVersion+".tgz"), m.release("settings-ls-"+nodePlatform+"-"+releaseVersion+".tgz")
	install := func(args ...string) {
		m.run(m.project, "npm", append([]string{"install", "--offline", "--ignore-scripts", "--no-audit", "--no-fund"}, args...)...)
	}
	install("--global", "--prefix", m.root, launcher, binary)
	m.wantMainJob(filepath.Join(m.root, "bin/settings-ls"))

	m.write("project/package.json", "{}")
	program := filepath.Join(m.project, "node_modules/.bin/settings-ls")
	install(launcher)
	output, status := m.status(m.project, program, "check")
	if wantText(t, output, "settings-ls-"+nodePlatform+", which holds the binary, is not installed"); status != 2 {
		t.Errorf("a missing binary gives status %d", status)
	}
	install(binary)
	m.wantMainJob(program)
	for _, signal := range []syscall.Signal{syscall.SIGTERM, syscall.SIGINT, syscall.SIGHUP} {
		m.wantServerEndedBy(signal, program)
	}
}

// wantServerEndedBy talks to the server through the launcher, and then signals the launcher alone.
func (m *machine) wantServerEndedBy(signal syscall.Signal, program string) {
	m.t.Helper()
	server := exec.CommandContext(m.t.Context(), program, "serve", "--isolated")
	server.Dir, server.Env = m.project, m.env
	input, inputErr := server.StdinPipe()
	output, outputErr := server.StdoutPipe()
	if err := errors.Join(inputErr, outputErr, server.Start()); err != nil {
		m.t.Fatal(err)
	}
	const request = `{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"capabilities":{}}}`
	_, _ = fmt.Fprintf(input, "Content-Length: %d\r\n\r\n%s", len(request), request)
	if line, err := bufio.NewReader(output).ReadString('\n'); !strings.HasPrefix(line, "Content-") {
		m.t.Fatalf("the server answers %q (%v)", line, err)
	}
	if err := server.Process.Signal(signal); err != nil {
		m.t.Fatal(err)
	}
	// The pipe ends only when the binary has ended too.
	_, _ = io.Copy(io.Discard, output)
	_ = server.Wait()
	if status := server.ProcessState.Sys().(syscall.WaitStatus); status.Signal() != signal {
		m.t.Errorf("after %v, the launcher ends with %v", signal, server.ProcessState)
	}
}

func TestPreCommitWithAnInstalledBinary(t *testing.T) {
	m := newReleaseMachine(t)
	m.write("bin/settings-ls", m.binaryIn("*_"+runtime.GOOS+"_"+runtime.GOARCH+".tar.gz"))
	m.run(m.root, "chmod", "+x", "bin/settings-ls")
	origin := m.publish()
	revision := strings.TrimSpace(m.run(origin, "git", "rev-parse", "HEAD"))
	for _, hook := range [][2]string{{"settings-ls-system", ".claude/settings.json:14:"}, {"settings-ls-fix-system", "files were modified by this hook"}} {
		m.write("project/.pre-commit-config.yaml", fmt.Sprintf("repos: [{repo: 'file://%s', rev: '%s', hooks: [{id: %s}]}]", origin, revision, hook[0]))
		m.run(m.project, "sh", "-c", "git init -q && git add --all")
		output, _ := m.try(m.project, "pre-commit", "run")
		if wantText(t, output, hook[1]); strings.Contains(output, "Installing environment") {
			t.Errorf("%s builds something:\n%s", hook[0], output)
		}
	}
}
