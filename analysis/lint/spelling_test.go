package lint

import (
	"math/rand/v2"
	"strings"
	"testing"
)

func TestMayBeNearRulesOutOnlyWordsThatAreFar(t *testing.T) {
	const letters = "abcxyzABC_-19."
	random := rand.New(rand.NewPCG(7, 8))
	word := func() string {
		var text []byte
		for range random.IntN(7) {
			text = append(text, letters[random.IntN(len(letters))])
		}
		return string(text)
	}
	for range 20_000 {
		a, b := word(), word()
		if distance := TypoDistance(strings.ToLower(a), strings.ToLower(b)); !MayBeNear(a, b, distance) {
			t.Fatalf("%q and %q are %d apart", a, b, distance)
		}
	}
	if MayBeNear("hooks", "model", 2) {
		t.Error("hooks and model share one letter")
	}
}
