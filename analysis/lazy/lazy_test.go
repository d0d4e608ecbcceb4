package lazy

import "testing"

func TestFactsAreFoundOnce(t *testing.T) {
	for _, answer := range []uint32{0, 5, 1<<31 - 1} {
		var facts Facts
		calls := 0
		find := func() uint32 { calls++; return answer }
		first, copied := facts.Get(find), facts.Copy()
		if second, third := facts.Get(find), copied.Get(find); first != answer || second != answer || third != answer || calls != 1 {
			t.Errorf("want %d from one call, got %d, %d and %d from %d", answer, first, second, third, calls)
		}
	}
}

func TestRecentKeepsAsManyResultsAsItsSize(t *testing.T) {
	const size = 50
	calls := 0
	double := Recent(size, func(n int) int { calls++; return 2 * n })
	ask := func(count int) {
		for n := range count {
			if got := double(n); got != 2*n {
				t.Fatalf("got %d for %d", got, n)
			}
		}
	}
	ask(size)
	ask(size)
	if calls != size {
		t.Errorf("%d calls for %d keys", calls, size)
	}
	ask(size + 1)
	ask(1)
	if calls != size+2 {
		t.Errorf("past its size it should start over, but made %d calls", calls)
	}
}
