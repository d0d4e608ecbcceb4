package sandbox

import (
	"slices"
	"strings"

	"settings-ls/analysis/display"
	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/lint"
	"settings-ls/analysis/settings"
	"settings-ls/analysis/target"
	"settings-ls/analysis/vfs"
	"settings-ls/schema"
)

var sandboxPath = &lint.Check{
	ID:       "sandbox-path",
	Severity: lint.Warning,
	Summary:  "A sandbox path does not cover what it seems to.",
	Why: "Sandbox paths are not written like permission rules. `/x` is absolute, `./x` is in the project, and in the user file `./x` is under " +
		"`~/.claude`. Variables and braces are not expanded. On Linux and WSL, an entry of `allowWrite` or `denyWrite` that has a wildcard is " +
		"skipped, apart from a final `/**`.",
	Bad:  sandboxExample(`"filesystem": { "denyWrite": ["./migrations/*.sql"] }`),
	Good: sandboxExample(`"filesystem": { "denyWrite": ["./migrations"] }`),
	Run:  checkSandboxPaths,
}

var sandboxCommand = &lint.Check{
	ID:       "sandbox-command",
	Severity: lint.Warning,
	Summary:  "An entry of `sandbox.excludedCommands` does not match the commands that it is for.",
	Why:      "An entry is the inside of a Bash rule. `docker` matches only `docker` with no arguments, and `Bash(docker *)` matches nothing.",
	Bad:      sandboxExample(`"excludedCommands": ["docker"]`),
	Good:     sandboxExample(`"excludedCommands": ["docker *"]`),
	Run:      checkExcludedCommands,
}

var sandboxDomain = &lint.Check{
	ID:       "sandbox-domain",
	Severity: lint.Warning,
	Summary:  "A sandbox domain is written as a URL or a rule.",
	Why:      "The sandbox compares entries with the host and port alone, so one with a scheme or path neither allows nor denies anything.",
	Bad:      sandboxExample(`"network": { "allowedDomains": ["https://api.example.com/"] }`),
	Good:     sandboxExample(`"network": { "allowedDomains": ["api.example.com"] }`),
	Run:      checkSandboxDomains,
}

func sandboxExample(members string) lint.Example {
	return lint.Example{Project: `{ "sandbox": { "enabled": true, ` + members + ` } }`}
}

// withoutRule strips Read(…) or the like from an entry that was written as a permission rule.
func withoutRule(text string) (string, bool) {
	name, inner, _ := strings.Cut(text, "(")
	if inner, closed := strings.CutSuffix(inner, ")"); closed && slices.Contains([]string{"Bash", "Read", "Edit", "Write", "WebFetch"}, name) {
		return inner, true
	}
	return text, false
}

// reportEntry reports a sandbox entry, with a fix if meant is not empty.
func reportEntry(p *lint.Pass, n *jsonc.Node, consequence, meant string) {
	d := lint.Diagnostic{Span: n.Span, Consequence: consequence}
	if meant != "" {
		d.Remedy = "write " + display.Code(meant)
		d.Broken, d.Fixes = true, lint.UnsafeFix("Change to "+meant, lint.Replacing(n, meant))
	}
	p.Report(d)
}

func checkSandboxPaths(p *lint.Pass) {
	// The document's own lists have allow, ask and deny folded in.
	sandbox := p.Document.Lookup("sandbox")
	for _, list := range []string{"denyRead", "denyWrite", "allowWrite", "allowRead"} {
		for _, entry := range sandbox.Get("filesystem", list).Elements() {
			checkSandboxPath(p, entry.Node, list)
		}
	}
	for _, file := range sandbox.Get("credentials", "files").Elements() {
		if path := file.Get("path"); path != nil {
			checkSandboxPath(p, path.Node, "denyRead")
		}
	}
}

// checkSandboxPath follows sandbox/project and sandbox/user.
func checkSandboxPath(p *lint.Pass, n *jsonc.Node, list string) {
	path, layer := n.Str(), p.Document.Layer
	consequence := ", so this entry opens nothing"
	if strings.HasPrefix(list, "deny") {
		consequence = ", so this entry protects nothing"
	}
	advise := func(consequence, remedy string) {
		p.Report(lint.Diagnostic{Span: n.Span, Consequence: consequence, Remedy: remedy})
	}
	inner, isRule := withoutRule(path)
	switch start, end := lint.FirstExpansion(path); {
	case path == "":
	case isRule:
		reportEntry(p, n, "the sandbox takes paths, not rules"+consequence, inner)
	case end > 0 && path[start] != '~':
		meant := map[string]string{"HOME": "~" + path[end:], settings.ProjectDirVariable: "." + path[end:]}[strings.Trim(path[:end], "${}")]
		if meant == "" || meant[0] == '.' && !layer.InRepository() {
			advise("variables are not expanded here"+consequence, "write the path out")
		} else {
			reportEntry(p, n, "variables are not expanded here"+consequence, meant)
		}
	case strings.Contains(path, "{") && strings.Contains(path, ","):
		advise("braces are not expanded here"+consequence, "list each path")
	case strings.HasSuffix(list, "Write") && strings.ContainsAny(strings.TrimSuffix(path, "/**"), "*?[") && (p.Snapshot.OS != target.MacOS || !layer.IsPersonal()):
		advise("on Linux and WSL the sandbox skips a write path with a wildcard"+consequence+" there", "list the files or their folder")
	case layer == settings.User && !strings.ContainsAny(path[:1], "/~") && !strings.Contains(path, ":") && (path == "." || path == "./" || !existsIn(p, p.Snapshot.UserDir(), path)):
		advise("in user settings this path is under `~/.claude`, not the project", "start it with `~/` or `/`, or move it to the project's settings")
	case layer.InRepository() && path[0] == '/' && meansProject(p, path):
		reportEntry(p, n, "here a leading `/` is the root of the file system, not the project"+consequence, "."+path)
	}
}

func existsIn(p *lint.Pass, dir, path string) bool {
	_, err := vfs.Stat(p.Snapshot.FS, target.Disk.Join(dir, path))
	return err == nil
}

// meansProject reports whether an absolute path starts with one of the project's own files or folders.
func meansProject(p *lint.Pass, path string) bool {
	first, _, _ := strings.Cut(path[1:], "/")
	system := []string{"", "bin", "data", "dev", "etc", "home", "lib", "mnt", "nix", "opt", "private", "proc", "root", "run", "srv", "tmp", "usr", "var", "Users", "Library"}
	return !slices.Contains(system, first) && !target.Disk.Within(p.Snapshot.Dir, "/"+first) && (first[0] == '.' || existsIn(p, p.Snapshot.Dir, first))
}

// checkExcludedCommands follows sandbox/excluded.
func checkExcludedCommands(p *lint.Pass) {
	entries := p.Root.Get("sandbox", "excludedCommands").Elements()
	listed := map[string]bool{}
	for _, n := range entries {
		listed[n.Str()] = true
	}
	for _, n := range entries {
		if inner, isRule := withoutRule(n.Str()); isRule {
			reportEntry(p, n, "this matches no command, as entries take no tool name", inner)
		} else if n.Str() != "" && !strings.ContainsAny(n.Text, " */") && !listed[n.Text+" *"] && !listed[n.Text+":*"] {
			reportEntry(p, n, "this matches the program only without arguments, so its other uses stay in the sandbox", n.Text+" *")
		}
	}
}

func checkSandboxDomains(p *lint.Pass) {
	for _, n := range p.Document.Holding(schema.HoldsDomain) {
		host, _ := withoutRule(n.Str())
		host = strings.TrimPrefix(host, "domain:")
		if _, rest, found := strings.Cut(host, "://"); found {
			host = rest
		}
		if host, path, _ := strings.Cut(host, "/"); host != n.Str() {
			if path != "" && strings.Trim(path, "0123456789") == "" {
				continue // an address range
			}
			reportEntry(p, n, "the sandbox compares only host names, so this entry matches nothing", host[strings.LastIndex(host, "@")+1:])
		}
	}
}
