// Package prefault has Linux map the memory that start-up needs in one call, on another thread, as soon as it is imported.
// Otherwise each page costs a fault or two, which together are a sixth of a small check.
//
// It imports next to nothing, so that Go initialises it early.
package prefault
