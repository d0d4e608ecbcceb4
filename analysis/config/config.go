// Package config reads settings-ls.jsonc.
package config

import (
	"cmp"
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"settings-ls/analysis/device"
	"settings-ls/analysis/display"
	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/lazy"
	"settings-ls/analysis/settings"
	"settings-ls/analysis/source"
	"settings-ls/analysis/vfs"
	"settings-ls/schema"
)

// Name is the name of a configuration file, in a project's .claude or the user's configuration folder.
const Name = "settings-ls.jsonc"

// A Set is the configuration files that apply to a project. Either may be nil.
type Set struct{ User, Project *File }

// A File is one settings-ls.jsonc. What is invalid in it is reported and has no effect.
type File struct {
	Tree *jsonc.Tree
	// Root is the folder that the globs of "layers" start from.
	Root string

	Err     error
	Ignores []*Ignore
	// byScope holds the first of the ignores with each scope.
	byScope    map[scope]*Ignore
	longestKey int
}

// Read reads a configuration file. It returns nil if there is none.
func Read(fsys vfs.FS, path, root string) *File {
	if _, err := fsys.Lstat(path); errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	data, err := fsys.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		target, _ := fsys.Readlink(path) // nothing else is both there and not
		err = errors.New("it is a link to " + display.Code(target) + ", which does not exist")
	} else if err != nil && !vfs.IsDir(fsys, filepath.Dir(path)) {
		return nil
	}
	if err != nil {
		return &File{Tree: &jsonc.Tree{File: source.NewFile(path, "")}, Root: root, Err: err}
	}
	text, _ := source.Decode(data)
	return recentFile(content{path, root, text})
}

type content struct{ path, root, text string }

// Every view reads its configuration, which seldom changes.
var recentFile = lazy.Recent(16, parse)

func parse(read content) *File {
	c := &File{Tree: jsonc.Parse(source.NewFile(read.path, read.text)), Root: read.root, byScope: map[scope]*Ignore{}}
	for _, n := range c.Tree.Root.Get("ignore").Elements() {
		if !n.Get("check").Is(jsonc.Missing) && !n.Get("reason").Is(jsonc.Missing) && Validate(n, KeyOf(anyChecks(), n)) == nil {
			ignore := &Ignore{scope{n.Get("check").Str(), n.Get("key").Str(), n.Get("rule").Str()}, n}
			c.Ignores, c.byScope[ignore.scope] = append(c.Ignores, ignore), cmp.Or(c.byScope[ignore.scope], ignore)
			c.longestKey = max(c.longestKey, len(ignore.Key))
		}
	}
	return c
}

// Path returns where the file is.
func (c *File) Path() string { return c.Tree.File.Path }

// Unreadable reports whether something is at the path that gives no text.
func (c *File) Unreadable() bool { return c.Err != nil }

// Faults returns the file's syntax faults. Comments and trailing commas are none here.
func (c *File) Faults() []jsonc.Fault {
	return slices.DeleteFunc(slices.Clone(c.Tree.Faults), func(f jsonc.Fault) bool {
		return f.Cause == jsonc.Comment || f.Cause == jsonc.TrailingComma
	})
}

// Files returns the files that exist, the one that wins first.
func (c Set) Files() []*File {
	var files []*File
	for _, file := range [...]*File{c.Project, c.User} {
		if file != nil {
			files = append(files, file)
		}
	}
	return files
}

// LayerOf returns the layer that "layers" gives a JSON file under the configuration's root.
func (c Set) LayerOf(path string) (settings.Layer, bool) {
	for _, file := range c.Files() {
		for _, entry := range file.Tree.Root.Get("layers").Members() {
			relative, err := filepath.Rel(file.Root, path)
			if err != nil || !filepath.IsLocal(relative) || filepath.Ext(path) != ".json" && !device.IsExport(path) {
				break
			}
			layer, known := schema.ParseLayer(entry.Str())
			if matches, _ := doublestar.Match(strings.TrimPrefix(entry.Name(), "./"), filepath.ToSlash(relative)); matches && known && (layer == settings.Managed || !device.IsExport(path)) {
				return layer, true
			}
		}
	}
	return 0, false
}

// Governing returns the part of c that applies to a file. A cloned repository
// must not hide the findings in the user's own files, and a nested project
// inherits severities but not exceptions.
func (c Set) Governing(doc *settings.Document) Set {
	switch folder := filepath.Dir(doc.Path); {
	case c.Project == nil:
	case !vfs.Within(doc.Path, c.Project.Root):
		c.Project = nil
	case filepath.Base(folder) == settings.FolderName && filepath.Dir(folder) != c.Project.Root:
		c.Project = &File{Tree: c.Project.Tree, Root: c.Project.Root}
	}
	return c
}
