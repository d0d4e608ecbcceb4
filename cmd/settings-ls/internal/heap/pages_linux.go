package heap

import (
	"runtime"
	"unsafe"

	"golang.org/x/sys/unix"
)

// size is about what checking one settings file allocates.
const size = 2560 << 10

// first lies near the start of the heap, which grows upwards. Its size aligns it to a page.
var first *[8 << 10]byte

// mapAhead has Linux map the memory that start-up needs in one call on another thread, and not fault by fault.
// A huge page would be no quicker, and costs milliseconds in a virtual machine that hands free memory back.
func mapAhead() {
	if runtime.NumCPU() == 1 {
		return
	}
	first = new([8 << 10]byte)
	go func() {
		// It changes no content, so a failure, as before Linux 5.14, costs only time.
		// A raw call keeps the runtime from starting a thread in its place.
		_, _, _ = unix.RawSyscall(unix.SYS_MADVISE, uintptr(unsafe.Pointer(first)), size, unix.MADV_POPULATE_WRITE)
	}()
}
