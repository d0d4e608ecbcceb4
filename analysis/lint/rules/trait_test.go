package rules

import (
	"testing"

	"settings-ls/analysis/lazy"
)

func TestEveryTraitCanBeRemembered(t *testing.T) {
	all := uint32(1)<<len(traitTests) - 1
	if kept := new(lazy.Facts).Get(func() uint32 { return all }); kept != all {
		t.Errorf("%d traits are too many", len(traitTests))
	}
}
