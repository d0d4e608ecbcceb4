package lint

import (
	"sync"
)

// memos holds what Memo has computed. Checks of one file may run at the same time.
type memos struct {
	sync.Mutex
	all []any // a *memo of each type
}

type memo[T any] struct {
	sync.Once
	result T
}

// Memo lets several checks share work: compute runs once a file for each result type.
// Its result must not be changed, and it must not report.
func Memo[T any](p *Pass, compute func(*Pass) T) T {
	m := memoOf[T](p.memos)
	m.Do(func() { m.result = compute(p) })
	return m.result
}

func memoOf[T any](m *memos) *memo[T] {
	m.Lock()
	defer m.Unlock()
	for _, known := range m.all {
		if own, ok := known.(*memo[T]); ok {
			return own
		}
	}
	own := new(memo[T])
	m.all = append(m.all, own)
	return own
}
