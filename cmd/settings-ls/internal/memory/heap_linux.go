package memory

import (
	"runtime"
	"unsafe"

	"golang.org/x/sys/unix"
)

const (
	// needed is about what checking one settings file allocates from here on.
	needed = 1792 << 10
	// chunk is the step in which Go maps its heap, which starts anywhere in one and grows upwards.
	chunk = 4 << 20
	block = 64 << 10
)

// mapAhead has Linux supply that memory in one call on another thread, and not fault by fault.
// A huge page would cost milliseconds in a virtual machine that hands free memory back.
func mapAhead() {
	if runtime.NumCPU() == 1 {
		return
	}
	start := skipBlock()
	for chunk-start%chunk < block+needed { // the next chunk is not there yet
		start = skipBlock()
	}
	go func() {
		// It changes no content, so a failure, as before Linux 5.14, costs only time.
		// A raw call keeps the runtime from starting a thread in its place.
		_, _, _ = unix.RawSyscall(unix.SYS_MADVISE, start+block, needed, unix.MADV_POPULATE_WRITE)
	}()
}

// skipped puts a block on the heap.
var skipped *[block]byte

// skipBlock returns the address of a new block, which is never touched and so costs no memory.
func skipBlock() uintptr {
	skipped = new([block]byte)
	return uintptr(unsafe.Pointer(skipped))
}
