// Package memory sets the heap and the stack up for a short run, as soon as it is imported.
//
// It imports little, so that Go initialises it before jsonschema, whose start-up allocates as much as a small check.
package memory

import (
	"runtime"
	"runtime/debug"
)

func init() {
	// Most commands end before their garbage matters.
	debug.SetGCPercent(400)
	collectSoonerWhenLarge()
	mapAhead()
	growStack(0)
}

const largeHeap = 512 << 20

// collectSoonerWhenLarge returns to the collector's usual pace once the heap would grow past largeHeap.
// A memory limit would leave the collector no rest in a job that needs more.
func collectSoonerWhenLarge() {
	runtime.SetFinalizer(new(*byte), func(**byte) { // after the next collection
		var stats runtime.MemStats
		if runtime.ReadMemStats(&stats); stats.NextGC > largeHeap {
			debug.SetGCPercent(100)
		} else {
			collectSoonerWhenLarge()
		}
	})
}

// growStack does in one step, while the stack is shallow, what jsonschema's recursion would in several.
// Called with 0, it reserves its frame and touches none of it.
//
//go:noinline
func growStack(i int) byte {
	if i == 0 {
		return 0
	}
	var frame [40 << 10]byte
	frame[i] = 1
	return frame[i/2]
}
