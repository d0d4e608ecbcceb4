package lint

import (
	"fmt"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"
)

// rulesPerWorker is about as much work as is worth waking another thread for.
const rulesPerWorker = 1000

// ForEach calls do with every index below count, on as many threads as the
// file's size warrants. A panic on any of them reaches the caller.
func (p *Pass) ForEach(count int, do func(i int)) {
	var next atomic.Int64
	work := func() {
		for i := next.Add(1) - 1; i < int64(count); i = next.Add(1) - 1 {
			do(int(i))
		}
	}
	workers := 1
	if p.Document != nil {
		workers = min(len(p.Document.Rules)/rulesPerWorker, runtime.GOMAXPROCS(0))
	}
	var helpers sync.WaitGroup
	var failure atomic.Pointer[string]
	for range workers - 1 {
		helpers.Go(func() {
			defer func() {
				if cause := recover(); cause != nil {
					failure.Store(new(fmt.Sprintf("%v\n%s", cause, debug.Stack())))
				}
			}()
			work()
		})
	}
	defer func() {
		if helpers.Wait(); failure.Load() != nil {
			panic(*failure.Load())
		}
	}()
	work()
}
