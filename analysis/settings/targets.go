package settings

import (
	"sync"

	"settings-ls/analysis/target"
)

// perTarget keeps what has been made for each target. It is safe for concurrent use.
type perTarget[T any] struct {
	mu   sync.Mutex
	made map[target.Target]func() *T
}

func (p *perTarget[T]) get(t target.Target, build func() *T) *T {
	p.mu.Lock()
	if p.made[t] == nil {
		if p.made == nil {
			p.made = map[target.Target]func() *T{}
		}
		p.made[t] = sync.OnceValue(build)
	}
	once := p.made[t]
	p.mu.Unlock()
	return once()
}

// On returns the document as another target reads it. The two share their File and Tree.
func (d *Document) On(t target.Target) *Document {
	if d == nil || d.origin.target == t {
		return d
	}
	if d.first != nil {
		return d.first.On(t)
	}
	return d.others.get(t, func() *Document {
		from := d.origin
		from.target = t
		other := newDocument(from, reading{err: d.Err, first: d, previous: d})
		if d.State == Replaced {
			other.State = Replaced
		}
		return other
	})
}

// On returns the snapshot of the same settings files for another target.
func (s *Snapshot) On(t target.Target) *Snapshot {
	if s.OS == t.OS && s.Version == t.Version {
		return s
	}
	return s.others.get(t, func() *Snapshot {
		env, documents := s.Env, make([]*Document, len(s.Documents))
		for i, d := range s.Documents {
			documents[i] = d.On(t)
		}
		env.Target = t
		return newSnapshot(env, s.sources, documents, s.assumed.On(t))
	})
}
