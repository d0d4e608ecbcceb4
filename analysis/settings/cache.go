package settings

import (
	"bytes"
	"errors"
	"io/fs"
	"slices"
	"strings"
	"sync"

	"settings-ls/analysis/permission"
)

// A Cache lets one Load reuse the work of those before it: unchanged files and
// the patterns of unchanged rules. It keeps one document per file, however
// often that is edited. The zero value is ready, and safe for concurrent use.
type Cache struct {
	mu        sync.Mutex
	documents map[origin]cachedDocument
	patterns  [permission.Deny + 1]map[string]*permission.Pattern
	rules     int // in documents
}

type cachedDocument struct {
	data []byte
	*Document
}

// sparePatterns is how many patterns of rules that are gone may be kept, beyond one per rule.
const sparePatterns = 1024

// Load reads, validates and merges the settings that apply in env.
func Load(env Env) *Snapshot { return new(Cache).Load(env) }

// Load returns the same as the function Load.
func (c *Cache) Load(env Env) *Snapshot {
	c.mu.Lock()
	defer c.mu.Unlock()
	candidates := SettingsKind.locate(env)
	documents := c.read(env, SettingsKind, candidates)

	// A trusted file's env can move the user's folder (loc/config-dir-in-user-env).
	before := env.UserDir()
	for _, d := range documents {
		if dir := d.Variable("CLAUDE_CONFIG_DIR"); dir != nil && d.State == Loaded && !env.Isolated {
			env.ConfigDir = dir.Text
		}
	}
	user := []Candidate{{User, env.OS.Join(env.UserDir(), FileName)}}
	if env.UserDir() != before && env.indexOfSameFile(candidates, user[0].Path) < 0 {
		if len(documents) > 0 && documents[0].Layer == User && documents[0].State == Loaded {
			documents[0] = c.replaced(documents[0], before)
		}
		candidates, documents = slices.Concat(user, candidates), slices.Concat(c.read(env, SettingsKind, user), documents)
	}
	env.FS = env.confined(candidates)
	return newSnapshot(env, candidates, documents, nil)
}

// replaced returns a document like d, in the state Replaced.
func (c *Cache) replaced(d *Document, anchor string) *Document {
	d = newDocument(origin{Candidate{d.Layer, d.Path}, d.Kind, d.target, anchor}, reading{data: d.Encoding.Encode(d.File.Text)}, c.pattern)
	d.State = Replaced
	return d
}

// read returns the documents of the candidates that exist.
func (c *Cache) read(env Env, kind *Kind, candidates []Candidate) []*Document {
	var documents []*Document
	for _, file := range candidates {
		key := origin{file, kind, env.Target, env.anchor(file)}
		data, err := env.FS.ReadFile(file.Path)
		cached, known := c.documents[key]
		if known && err == nil && bytes.Equal(cached.data, data) {
			documents = append(documents, cached.Document)
			continue
		}
		content := reading{data: data, err: err}
		if known {
			content.previous = cached.Tree
			c.rules -= len(cached.Rules)
			delete(c.documents, key)
		}
		if errors.Is(err, fs.ErrNotExist) && file.Layer != Flag {
			continue
		}
		d := newDocument(key, content, c.pattern)
		documents = append(documents, d)
		if err == nil {
			c.keep(key, cachedDocument{data, d})
		}
	}
	return documents
}

func (c *Cache) keep(key origin, document cachedDocument) {
	if c.documents == nil {
		c.documents = map[origin]cachedDocument{}
	}
	c.documents[key] = document
	c.rules += len(document.Rules)
	for list, patterns := range c.patterns {
		if len(patterns) > 2*c.rules+sparePatterns {
			c.patterns[list] = nil
		}
	}
}

func (c *Cache) pattern(text string, list permission.List) *permission.Pattern {
	pattern := c.patterns[list][text]
	if pattern == nil {
		if c.patterns[list] == nil {
			c.patterns[list] = map[string]*permission.Pattern{}
		}
		// The text is part of a file's, which a cached pattern must not keep alive.
		pattern = permission.Parse(strings.Clone(text), list)
		c.patterns[list][pattern.Text] = pattern
	}
	return pattern
}
