package schema

import (
	_ "embed"
	"sync"
)

// A ForeignKey is a name that people write in settings files, but that comes
// from another file, a command-line flag or another product.
type ForeignKey struct {
	// Use is the dotted path of the key that does the job. Otherwise Advice says why the key does nothing, and Remedy may say what does.
	Use, Advice, Remedy string
	// Harmless is set if nothing that the author wanted is lost with the key.
	Harmless bool
	// OnAnyway is set if true is what happens without it.
	OnAnyway bool
	// Protects is set if the author means to restrict Claude.
	Protects bool
	// Paths is set if the value lists files to hide.
	Paths bool
	// Anywhere is set if the name means the same at any depth, not only at the top level and in permissions.
	Anywhere bool
	// FreeNames is as for a Key.
	FreeNames bool
}

//go:embed foreign.json
var foreignJSON string

var foreignTable = sync.OnceValue(func() *table[ForeignKey] { return newTable[ForeignKey](foreignJSON) })

// LookupForeignKey returns the foreign key with exactly this name, or nil.
func LookupForeignKey(name string) *ForeignKey {
	return foreignTable().lookup(name, decoded)
}
