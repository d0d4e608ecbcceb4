package diff

import (
	"path/filepath"
	"slices"
	"strings"

	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/lazy"
	"settings-ls/analysis/settings"
	"settings-ls/analysis/source"
	"settings-ls/analysis/vfs"
)

var (
	entryPoints = lazy.Compile(`^(?:index\.[cm]?[jt]s|__init__\.py|__main__\.py|.*\.go)$`)
	patternLoop = lazy.Compile(`(?i)\bfor \w+ in [^;\n]*\*`)
)

func listsFolders(text string) bool {
	for range placesOf(text, "find", "ls", "glob", "rglob", "listdir", "iterdir", "scandir", "readdir", "readdirSync", "ChildItem") {
		return true
	}
	for line := range strings.Lines(text) {
		if strings.Contains(line, "*") && strings.Contains(strings.ToLower(line), " in ") && patternLoop.In(line) {
			return true
		}
	}
	return false
}

// runFrom returns the files that naming a folder can run: a package's entry points, or all of a folder of plug-ins.
func (e *explorer) runFrom(t *text, folder string, w word) []string {
	switch {
	case w.module:
		return e.entryPointsOf(folder)
	case folder == e.root:
	case strings.HasSuffix(folder, ".d") || t.runsParts:
		return e.filesUnder(folder)
	case !t.listsFolders():
	case e.belongsTo(t, filepath.Dir(folder)) || isAmongHooks(folder) && strings.Trim(w.text, "./") != "":
		return e.filesUnder(folder)
	case t.path == "":
		return slices.DeleteFunc(e.filesUnder(folder), func(path string) bool { return !e.mayBeScript(path) })
	}
	return nil
}

func (e *explorer) entryPointsOf(folder string) (paths []string) {
	entries, _ := e.fs.ReadDir(folder)
	for _, entry := range entries {
		if entryPoints.In(entry.Name()) {
			paths = append(paths, filepath.Join(folder, entry.Name()))
		}
	}
	manifest := jsonc.Parse(source.NewFile("", e.textOf(filepath.Join(folder, "package.json")))).Root
	for _, key := range []string{"main", "exports"} {
		for n := range manifest.Get(key).Walk() {
			for _, suffix := range []string{"", ".js", "/index.js"} {
				paths = append(paths, e.expand(folder, strings.Split(n.Str()+suffix, "/"))...)
			}
		}
	}
	return paths
}

// A builder is a command that compiles a whole project in order to run it.
type builder struct {
	program                    string
	command, manifest, sources lazy.Regexp
}

func buildersIn(content string) []builder {
	return slices.DeleteFunc(slices.Clone(builders), func(b builder) bool {
		return !strings.Contains(content, b.program) || !b.command.In(withoutRemarks(content))
	})
}

var builders = []builder{
	{"cargo", lazy.Compile(`\bcargo( [+-]\S+)* r(un)?\b`), lazy.Compile(`^cargo\.toml$`), lazy.Compile(`\.rs$|Cargo\.toml$`)},
	{"dotnet", lazy.Compile(`\bdotnet run\b`), lazy.Compile(`\.[cf]sproj$`), lazy.Compile(`\.[cf]s(proj)?$`)},
	{"swift", lazy.Compile(`\bswift run\b`), lazy.Compile(`^package\.swift$`), lazy.Compile(`\.swift$`)},
}

// builtFrom returns the sources of the projects that t names, or else of those that it starts in: its first folders.
func (e *explorer) builtFrom(t *text, starts int) (paths []string) {
	for _, builder := range t.builders {
		var files []string
		for _, folders := range [][]string{t.folders[starts:], t.folders[:starts]} {
			for _, folder := range folders {
				if slices.ContainsFunc(e.listing(folder).names, builder.manifest.In) {
					files = append(files, e.filesUnder(folder)...)
				}
			}
			if files != nil {
				break
			}
		}
		paths = append(paths, slices.DeleteFunc(files, func(path string) bool { return !builder.sources.In(path) })...)
	}
	return paths
}

// filesUnder returns the paths at any depth under a folder, without following links.
func (e *explorer) filesUnder(folder string) (paths []string) {
	entries, _ := e.fs.ReadDir(folder)
	for _, entry := range entries {
		path := filepath.Join(folder, entry.Name())
		if paths = append(paths, path); entry.IsDir() {
			paths = append(paths, e.filesUnder(path)...)
		}
	}
	return paths
}

// belongsTo reports whether path is in or under the script's own folder, unless that is the top of the checkout.
// A command's own folder is that of the hooks.
func (e *explorer) belongsTo(t *text, path string) bool {
	if t.path == "" {
		return isAmongHooks(path)
	}
	return t.home != e.root && vfs.Within(path, t.home)
}

func isAmongHooks(path string) bool {
	return strings.Contains(filepath.ToSlash(path)+"/", "/"+settings.FolderName+"/hooks/")
}
