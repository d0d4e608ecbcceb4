package lazy

import (
	"hash/maphash"
	"sync/atomic"
)

// Recent returns compute with a memory for some of its results, which callers must not change. It is safe for concurrent use.
func Recent[K comparable, V any](size int, compute func(K) V) func(K) V {
	type result struct {
		key   K
		value V
	}
	slots, seed := make([]atomic.Pointer[result], size), maphash.MakeSeed()
	return func(key K) V {
		slot := &slots[maphash.Comparable(seed, key)%uint64(size)]
		known := slot.Load()
		if known == nil || known.key != key {
			known = &result{key, compute(key)}
			slot.Store(known)
		}
		return known.value
	}
}
