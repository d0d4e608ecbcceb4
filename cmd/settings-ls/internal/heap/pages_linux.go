package heap

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

// hugePage is also about what checking one settings file allocates.
const hugePage = 2 << 20

// mapAhead has Linux map the next part of the heap at once, as a huge page if it can, and not fault by fault.
// The calls are advice and change no content, so a failure costs only time.
func mapAhead() {
	// A huge page must be aligned and untouched, so the heap, which grows upwards, moves on to a boundary.
	boundary := skip()&^(hugePage-1) + hugePage
	for skip() < boundary { //nolint:revive // skip does the work
	}
	advise(boundary, 2*hugePage, unix.MADV_HUGEPAGE)
	go advise(boundary, hugePage, unix.MADV_POPULATE_WRITE)
}

// skipped puts skip's block on the heap.
var skipped *[64 << 10]byte

// skip allocates a block, which is never touched and so costs no memory, and returns its address.
func skip() uintptr {
	skipped = new([64 << 10]byte)
	return uintptr(unsafe.Pointer(skipped))
}

// advise is a raw call, which keeps the runtime from starting a thread in its place.
func advise(start, length, advice uintptr) {
	_, _, _ = unix.RawSyscall(unix.SYS_MADVISE, start, length, advice)
}
