package memory

import (
	"runtime"
	"runtime/metrics"
	"testing"
	"time"
)

func TestALargeHeapIsCollectedSooner(t *testing.T) {
	paceAfterCollection := func() uint64 {
		runtime.GC()
		time.Sleep(10 * time.Millisecond) // for the finalizer
		sample := []metrics.Sample{{Name: "/gc/gogc:percent"}}
		metrics.Read(sample)
		return sample[0].Value.Uint64()
	}
	if pace := paceAfterCollection(); pace != 400 {
		t.Fatalf("a small heap is collected at %d%%", pace)
	}
	live := make([]byte, largeHeap/4)
	for tries := 0; paceAfterCollection() != 100; tries++ {
		if tries == 1000 {
			t.Fatal("a large heap is collected no sooner")
		}
	}
	runtime.KeepAlive(live)
}
