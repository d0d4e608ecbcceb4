package parallel

import (
	"fmt"
	"strings"
	"testing"
)

func TestMapKeepsTheOrder(t *testing.T) {
	for _, count := range []int{0, 1, 255, 256, 1001} {
		items := make([]int, count)
		for i := range items {
			items[i] = i
		}
		results := Map(items, 4, func(item int) int { return item + 1 })
		for i := range items {
			if results[i] != i+1 {
				t.Fatalf("of %d items, result %d is %d", count, i, results[i])
			}
		}
	}
}

func TestAPanicReachesTheCaller(t *testing.T) {
	defer func() {
		if cause := fmt.Sprint(recover()); !strings.Contains(cause, "a bug") {
			t.Errorf("recovered %s", cause)
		}
	}()
	ForEach(100, 4, func(int) { panic("a bug") })
}
