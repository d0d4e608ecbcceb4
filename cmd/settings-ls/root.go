package main

import (
	"bufio"
	"fmt"
	"io"
	"path/filepath"

	"github.com/spf13/cobra"

	"settings-ls/analysis"
	"settings-ls/analysis/device"
	"settings-ls/analysis/git"
	"settings-ls/analysis/project"
	"settings-ls/analysis/report"
	"settings-ls/analysis/settings"
	"settings-ls/analysis/target"
	"settings-ls/analysis/vfs"
	"settings-ls/schema"
)

// version is set by the release script.
var version = "0.1.0-dev"

// An app is the machine as the commands see it, and the flags that they share.
type app struct {
	stdin          io.Reader
	stdout, stderr io.Writer
	// out buffers stdout, and is flushed when the command ends.
	out              *bufio.Writer
	getenv           func(string) string
	home             string
	fs               vfs.FS
	device           settings.Device
	git              git.Survey
	colour, progress bool

	dir, flagFile, managedDir, as   string
	isolated, showSecrets, noConfig bool
	release                         release
	// os is --os as it is given.
	os string
	// givenDir is dir before its links were resolved.
	givenDir string
	// asFile is the file that --as applies to, for snapshot.
	asFile string
}

func (a *app) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "settings-ls",
		Short: "Tells you what Claude Code will do with your settings",
		Long: "settings-ls tells you what Claude Code will do with your settings files.\n\n" +
			"Exit status: 0 fine, 1 findings, 2 could not do the job.",
		Version:       version + " (models Claude Code " + schema.ClaudeCodeVersion + ")",
		SilenceUsage:  true,
		SilenceErrors: true,
		// Cobra's suggestions span several lines; an error is one.
		DisableSuggestions: true,
		PersistentPreRun:   func(*cobra.Command, []string) { a.warnOfRelease() },
	}
	root.SetIn(a.stdin)
	root.SetOut(a.stdout)
	root.SetErr(a.stderr)

	flags := root.PersistentFlags()
	flags.StringVarP(&a.dir, "directory", "C", ".", "act as if started in `DIR`")
	flags.StringVar(&a.flagFile, "settings", "", "read `FILE` as the command-line layer, as claude --settings does")
	flags.StringVar(&a.managedDir, "managed-dir", "", "read the managed policy from `DIR`, or from a .plist, .mobileconfig or .reg file")
	flags.BoolVar(&a.isolated, "isolated", false, "ignore this machine's user and managed files")
	flags.BoolVar(&a.showSecrets, "show-secrets", false, "do not mask credentials in values and diffs")
	flags.BoolVar(&a.noConfig, "no-config", false, "ignore settings-ls.jsonc, and so show what it suppresses")
	flags.Var(&a.release, "claude-version", "answer for this release of Claude Code, and not for "+schema.ClaudeCodeVersion)
	flags.Var(newChoice(&a.as, "", "user", "project", "local", "flag", "managed"), "as", "treat the named files as this layer")
	flags.Var(newChoice(&a.os, "", "linux", "macos", "windows"), "os", "answer for Claude Code on this system (default: this one)")

	root.AddCommand(
		a.serveCommand(),
		a.checkCommand(),
		a.effectiveCommand(),
		a.canCommand(),
		a.auditCommand(),
		a.diffCommand(),
		a.tidyCommand(),
		a.explainCommand(),
		a.hookCommand(),
	)
	completeChoices(root)
	return root
}

// workspace returns the analysis of this machine as the shared flags describe it.
func (a *app) workspace() (*analysis.Workspace, error) {
	dir, err := filepath.Abs(a.dir)
	if err != nil {
		return nil, err
	}
	if !vfs.IsDir(a.fs, dir) {
		return nil, fmt.Errorf("-C %s: no such folder", a.dir)
	}
	if a.givenDir = dir; dir != a.home { // Claude Code knows its start folder by its real path
		dir = vfs.RealPath(a.fs, dir)
	}
	a.dir, a.git.Isolated = dir, a.isolated
	env := settings.Env{
		FS: a.fs, Target: target.At(a.system(), string(a.release)), Home: a.home, Dir: dir, ConfigDir: a.getenv("CLAUDE_CONFIG_DIR"), Isolated: a.isolated,
		Device: a.device,
	}
	if a.managedDir != "" {
		if env.ManagedDir = a.abs(a.managedDir); device.IsExport(env.ManagedDir) {
			if _, err := vfs.Stat(a.fs, env.ManagedDir); err != nil {
				return nil, fmt.Errorf("--managed-dir %s: %w", a.managedDir, vfs.Cause(err))
			}
		} else if !vfs.IsDir(a.fs, env.ManagedDir) {
			return nil, fmt.Errorf("--managed-dir %s: no such folder", a.managedDir)
		}
	}
	if a.flagFile != "" {
		env.FlagFile = a.abs(a.flagFile)
		if _, err := vfs.Stat(a.fs, env.FlagFile); err != nil {
			return nil, fmt.Errorf("--settings %s: %w", a.flagFile, vfs.Cause(err))
		}
	}
	asked := project.Asked{OS: a.os != "", Release: a.release != ""}
	return &analysis.Workspace{Env: env, Git: a.git.StateOf, NoConfig: a.noConfig, Asked: asked, Cache: &settings.Cache{KeepsEarlier: true}}, nil
}

// system returns the system that answers are about.
func (a *app) system() target.OS {
	if os, ok := target.ParseOS(a.os); ok {
		return os
	}
	return target.Host
}

// withoutFile takes the file that --as applies to off the arguments of a command that otherwise names none.
func (a *app) withoutFile(args []string) []string {
	if a.as == "" || len(args) == 0 {
		return args
	}
	a.asFile = args[0]
	return args[1:]
}

// snapshot returns the settings that apply in the start folder.
func (a *app) snapshot() (*settings.Snapshot, error) {
	workspace, err := a.workspace()
	if err != nil {
		return nil, err
	}
	if layer, ok := schema.ParseLayer(a.as); ok {
		if _, err := vfs.Stat(a.fs, a.abs(a.asFile)); err != nil || a.asFile == "" {
			return nil, fmt.Errorf("--as %s needs a file as the first argument", a.as)
		}
		workspace.Env.As = map[string]settings.Layer{a.abs(a.asFile): layer}
	}
	snapshot := workspace.Snapshot()
	return snapshot, snapshot.PastLimit()
}

// printer writes to standard output. Paths are relative to the start folder once workspace has resolved it.
func (a *app) printer() report.Printer {
	return report.Printer{Out: a.out, Colour: report.Colour(a.colour), Dir: a.dir}
}

// abs resolves a path from the command line against the start folder.
func (a *app) abs(path string) string {
	if filepath.IsAbs(path) {
		path = filepath.Clean(path)
		if !vfs.Within(path, a.givenDir) || a.givenDir == a.dir {
			return path
		}
		path = path[len(a.givenDir):]
	}
	return filepath.Join(a.dir, path)
}
