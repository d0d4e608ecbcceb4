package prefault

import (
	"runtime"
	"syscall"
	"unsafe"
)

const (
	// size is about what checking one settings file allocates.
	size = 2560 << 10
	// populateWrite is MADV_POPULATE_WRITE, which changes no content. Kernels before 5.14 refuse it.
	populateWrite = 23
)

// first lies near the start of the heap, which grows upwards. Its size aligns it to a page.
var first *[8 << 10]byte

func init() {
	if runtime.NumCPU() == 1 {
		return
	}
	first = new([8 << 10]byte)
	go func() {
		// A raw call keeps the runtime from starting a thread in its place. A failure costs only time.
		_, _, _ = syscall.RawSyscall(syscall.SYS_MADVISE, uintptr(unsafe.Pointer(first)), size, populateWrite)
	}()
}
