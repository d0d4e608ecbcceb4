// Package parallel spreads independent work over the processors.
package parallel

import (
	"fmt"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"
)

// ForEach calls do with every index below count, on at most that many threads, the caller's among them.
// A panic on any of them reaches the caller, so that the server outlives it.
func ForEach(count, threads int, do func(i int)) {
	if threads = min(threads, count); threads <= 1 {
		for i := range count {
			do(i)
		}
		return
	}
	var next atomic.Int64
	work := func() {
		for i := next.Add(1) - 1; i < int64(count); i = next.Add(1) - 1 {
			do(int(i))
		}
	}
	var helpers sync.WaitGroup
	var failure atomic.Pointer[string]
	for range min(threads, runtime.GOMAXPROCS(0)) - 1 {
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

// Map returns what do makes of each item, in order.
func Map[T, R any](items []T, threads int, do func(T) R) []R {
	const batches = 256 // so that the threads seldom meet at the counter
	results, size := make([]R, len(items)), len(items)/batches+1
	ForEach((len(items)+size-1)/size, threads, func(batch int) {
		for i := batch * size; i < min((batch+1)*size, len(items)); i++ {
			results[i] = do(items[i])
		}
	})
	return results
}

// ForRules returns how many threads are worth waking for work on so many rules.
func ForRules(count int) int { return count / 1000 }
