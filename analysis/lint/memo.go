package lint

import (
	"sync"

	"settings-ls/analysis/settings"
)

// memos holds what Memo has computed. Checks of one file may run at the same time.
type memos struct {
	sync.Mutex
	byType map[any]any
}

// Memo lets several checks share work: compute runs once a file for each result type.
// Its result must not be changed, and it must not report.
func Memo[T any](p *Pass, compute func(*Pass) T) T {
	key := (*T)(nil)
	p.memos.Lock()
	once, known := p.memos.byType[key].(func() T)
	if !known {
		once = sync.OnceValue(func() T { return compute(p) })
		p.memos.byType[key] = once
	}
	p.memos.Unlock()
	return once()
}

// CommandsOf parses the commands of the checked file. Get it with Memo.
func CommandsOf(p *Pass) []*settings.Command { return p.Document.Commands() }
