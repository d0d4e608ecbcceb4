package settings

import (
	"cmp"
	"errors"
	"io/fs"
	"slices"
	"sync"
	"syscall"

	"settings-ls/analysis/target"
	"settings-ls/analysis/vfs"
)

// A Cache lets one Load reuse the work of those before it: unchanged files and
// the unchanged parts of the others. It keeps one document per file, however
// often that is edited. The zero value is ready, and safe for concurrent use.
type Cache struct {
	// KeepsEarlier also keeps the first text of each file, for callers that go back and forth between two states.
	KeepsEarlier bool

	mu        sync.Mutex
	documents map[origin]cachedDocument
}

type cachedDocument struct {
	data string
	*Document
	earlier *cachedDocument
}

// Load reads, validates and merges the settings that apply in env.
func Load(env Env) *Snapshot { return new(Cache).Load(env) }

// Load returns the same as the function Load.
func (c *Cache) Load(env Env) *Snapshot {
	c.mu.Lock()
	defer c.mu.Unlock()
	candidates := env.candidates()
	documents := c.read(env, candidates)

	// A trusted file's env can move the user's folder (loc/config-dir-in-user-env).
	before := env.UserDir()
	for _, d := range documents {
		if dir := d.Variable("CLAUDE_CONFIG_DIR"); dir != nil && d.State == Loaded && !env.Isolated {
			env.ConfigDir = env.onDisk(dir.Text)
		}
	}
	user := []Candidate{{User, target.Disk.Join(env.UserDir(), FileName)}}
	if env.UserDir() != before && env.indexOfSameFile(candidates, user[0].Path) < 0 {
		if len(documents) > 0 && documents[0].Layer == User && documents[0].State == Loaded {
			documents[0] = replaced(documents[0], before)
		}
		candidates, documents = slices.Concat(user, candidates), slices.Concat(c.read(env, user), documents)
	}
	documents = c.withDevicePolicy(env, documents)
	from := sources{cache: c, disk: env.FS, paths: candidates}
	env.FS = env.confined(candidates)
	return newSnapshot(env, from, documents, nil)
}

// replaced returns a document like d, in the state Replaced.
func replaced(d *Document, anchor string) *Document {
	from := d.origin
	from.anchor = anchor
	d = newDocument(from, reading{data: d.Encoding.Encode(d.File.Text), previous: d})
	d.State = Replaced
	return d
}

// read returns the documents of the candidates that exist.
func (c *Cache) read(env Env, candidates []Candidate) []*Document {
	var documents []*Document
	for _, file := range candidates {
		if d := c.readFile(env.readSettings, env.originOf(file)); d != nil {
			documents = append(documents, d)
		}
	}
	return documents
}

func (e Env) originOf(file Candidate) origin {
	return origin{Candidate: file, kind: SettingsKind, target: e.Target, anchor: e.anchor(file)}
}

// readNeighbour is readFile for a snapshot that Load has returned.
func (c *Cache) readNeighbour(fsys vfs.FS, key origin) *Document {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.readFile(fsys.ReadFile, key)
}

// readFile returns nil if there is no such file, unless --settings names it.
func (c *Cache) readFile(read func(path string) (string, error), from origin) *Document {
	key := from
	key.target = target.Target{} // one reading serves all
	data, err := read(key.Path)
	cached, known := c.documents[key]
	for version := &cached; known && err == nil && version != nil; version = version.earlier {
		if version.data == data {
			return version.On(from.target)
		}
	}
	content := reading{data: data, err: err}
	if known {
		content.previous = cached.Document
		delete(c.documents, key)
	}
	isNeighbour := key.kind != SettingsKind
	if errors.Is(err, fs.ErrNotExist) && (key.Layer != Flag || isNeighbour) || isNeighbour && errors.Is(err, syscall.ENOTDIR) {
		return nil
	}
	d := newDocument(from, content)
	if err == nil {
		latest := cachedDocument{data: data, Document: d}
		if known && c.KeepsEarlier {
			latest.earlier = cmp.Or(cached.earlier, &cached) // the first text is the one that is gone back to
		}
		if c.documents == nil {
			c.documents = map[origin]cachedDocument{}
		}
		c.documents[key] = latest
	}
	return d
}
