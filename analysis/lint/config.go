package lint

import (
	"cmp"
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/secret"
	"settings-ls/analysis/settings"
	"settings-ls/analysis/source"
	"settings-ls/analysis/vfs"
	"settings-ls/schema"
)

// ConfigName is the name of a configuration file, in a project's .claude or the user's configuration folder.
const ConfigName = "settings-ls.jsonc"

// A Config is the configuration files that apply to a project. Either may be nil.
type Config struct{ User, Project *ConfigFile }

// A ConfigFile is one settings-ls.jsonc. What is invalid in it is reported and has no effect.
type ConfigFile struct {
	Tree *jsonc.Tree
	// Root is the folder that the globs of "layers" start from.
	Root string

	readError error
	ignores   []*Ignore
	// byScope holds the first of the ignores with each scope.
	byScope    map[scope]*Ignore
	longestKey int
}

// An Ignore suppresses one check's findings on a key, on a rule, or everywhere.
type Ignore struct {
	scope
	node *jsonc.Node
}

type scope struct{ Check, Key, Rule string }

// ReadConfig reads a configuration file. It returns nil if there is none.
func ReadConfig(fsys vfs.FS, path, root string) *ConfigFile {
	data, err := fsys.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		target, notLink := fsys.Readlink(path)
		if notLink != nil {
			return nil
		}
		err = errors.New("it is a link to " + Code(target) + ", which does not exist")
	} else if err != nil && !vfs.IsDir(fsys, filepath.Dir(path)) {
		return nil
	}
	text, _ := source.Decode(data)
	c := &ConfigFile{Tree: jsonc.Parse(source.NewFile(path, text)), Root: root, readError: err, byScope: map[scope]*Ignore{}}
	for _, n := range c.Tree.Root.Get("ignore").Elements() {
		if len(ignoreProblems(n)) == 0 {
			ignore := &Ignore{scope{n.Get("check").Str(), n.Get("key").Str(), n.Get("rule").Str()}, n}
			c.ignores, c.byScope[ignore.scope] = append(c.ignores, ignore), cmp.Or(c.byScope[ignore.scope], ignore)
			c.longestKey = max(c.longestKey, len(ignore.Key))
		}
	}
	return c
}

// Path returns where the file is.
func (c *ConfigFile) Path() string { return c.Tree.File.Path }

// Unreadable reports whether something is at the path that gives no text.
func (c *ConfigFile) Unreadable() bool { return c.readError != nil }

// Faults returns the file's syntax faults. Comments and trailing commas are none here.
func (c *ConfigFile) Faults() []jsonc.Fault {
	return slices.DeleteFunc(slices.Clone(c.Tree.Faults), func(f jsonc.Fault) bool {
		return f.Cause == jsonc.Comment || f.Cause == jsonc.TrailingComma
	})
}

// Files returns the files that exist, the one that wins first.
func (c Config) Files() []*ConfigFile {
	return slices.DeleteFunc([]*ConfigFile{c.Project, c.User}, func(file *ConfigFile) bool { return file == nil })
}

// LayerOf returns the layer that "layers" gives a JSON file under the configuration's root.
func (c Config) LayerOf(path string) (settings.Layer, bool) {
	for _, file := range c.Files() {
		for _, entry := range file.Tree.Root.Get("layers").Members() {
			relative, err := filepath.Rel(file.Root, path)
			if err != nil || !filepath.IsLocal(relative) || filepath.Ext(path) != ".json" {
				break
			}
			layer, known := schema.ParseLayer(entry.Str())
			if matches, _ := doublestar.Match(strings.TrimPrefix(entry.Name(), "./"), filepath.ToSlash(relative)); matches && known {
				return layer, true
			}
		}
	}
	return 0, false
}

// governing returns the part of c that applies to a file. A cloned repository
// must not hide the findings in the user's own files, and a nested project
// inherits severities but not exceptions.
func (c Config) governing(doc *settings.Document) Config {
	switch folder := filepath.Dir(doc.Path); {
	case c.Project == nil:
	case !vfs.Within(doc.Path, c.Project.Root):
		c.Project = nil
	case filepath.Base(folder) == settings.FolderName && filepath.Dir(folder) != c.Project.Root:
		c.Project = &ConfigFile{Tree: c.Project.Tree, Root: c.Project.Root}
	}
	return c
}

func (c Config) severity(check *Check) (Severity, bool) {
	for _, file := range c.Files() {
		if severity, ok := ParseSeverity(file.Tree.Root.Get("checks", check.ID).Str()); ok {
			return severity, true
		}
	}
	return 0, false
}

// ignoring returns the first entry that suppresses a finding, or nil.
func (c Config) ignoring(d Diagnostic, root *jsonc.Node) *Ignore {
	for _, file := range c.Files() {
		if len(file.ignores) == 0 {
			continue
		}
		var first *Ignore
		for _, scope := range file.scopesOf(d.Check, d.Subject(root)) {
			if ignore := file.byScope[scope]; ignore != nil && (first == nil || ignore.node.Span.Start < first.node.Span.Start) {
				first = ignore
			}
		}
		if first != nil {
			return first
		}
	}
	return nil
}

// scopesOf lists each way in which an entry can name a check's finding on n.
func (c *ConfigFile) scopesOf(check *Check, n *jsonc.Node) []scope {
	var scopes []scope
	path := secret.Mask(n.DottedPath())
	for _, rule := range []string{"", n.Str(), secret.Mask(n.Str())} {
		for end := range min(len(path), c.longestKey) + 1 {
			if end == 0 || end == len(path) || path[end] == '.' || path[end] == '[' {
				scopes = append(scopes, scope{check.ID, path[:end], rule})
			}
		}
	}
	return scopes
}

// IgnoreEdits returns the edits to a configuration file that suppress a finding
// of doc. The file's text is empty if it has yet to be created.
func IgnoreEdits(config *jsonc.Tree, doc *settings.Document, d Diagnostic) []source.Edit {
	entry := `{"check": ` + jsonc.Quote(d.Check.ID)
	switch n := subjectOf(doc.Tree.Root, d.Span); {
	case n.Is(jsonc.String) && n.Parent.Is(jsonc.Array) && n.Parent.Parent.Name() == "permissions":
		entry += `, "rule": ` + jsonc.Quote(secret.Mask(n.Text))
	case n.DottedPath() != "":
		entry += `, "key": ` + jsonc.Quote(secret.Mask(n.DottedPath()))
	}
	entry += `, "reason": "intended"}`
	if config.Root == nil {
		end := len(config.File.Text)
		return []source.Edit{{Span: config.File.Span(end, end), Text: "{\n  \"ignore\": [\n    " + entry + "\n  ]\n}\n"}}
	}
	return jsonc.Append(config.Root, []string{"ignore"}, entry)
}
