// Package memory sets the heap and the stack up for a short run, as soon as it is imported.
//
// It imports little, so that Go initialises it before jsonschema, whose start-up allocates as much as a small check.
package memory

import "runtime/debug"

func init() {
	// Most commands end before their garbage matters.
	debug.SetGCPercent(400)
	debug.SetMemoryLimit(512 << 20)
	mapAhead()
	growStack(0)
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
