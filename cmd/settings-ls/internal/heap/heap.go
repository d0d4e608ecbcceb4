// Package heap sets the heap up for a short run, as soon as it is imported.
//
// It imports little, so that Go initialises it before jsonschema, whose start-up allocates as much as a small check.
package heap

import "runtime/debug"

func init() {
	// Most commands end before their garbage matters.
	debug.SetGCPercent(400)
	debug.SetMemoryLimit(512 << 20)
	mapAhead()
}
