package lazy

import "sync"

// Recent returns compute with a memory for up to size of its results, which callers must not change. It is safe for concurrent use.
func Recent[K comparable, V any](size int, compute func(K) V) func(K) V {
	var mu sync.Mutex
	results := map[K]V{}
	return func(key K) V {
		mu.Lock()
		result, known := results[key]
		mu.Unlock()
		if known {
			return result
		}
		result = compute(key)
		mu.Lock()
		defer mu.Unlock()
		if len(results) >= size {
			clear(results)
		}
		results[key] = result
		return result
	}
}
