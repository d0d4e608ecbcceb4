package schema

import "encoding/json"

// A Cost is what a bad value costs its author.
type Cost string

// The costs, gravest first.
const (
	CostStart   Cost = "refuse"  // Claude Code does not start
	CostFile    Cost = "file"    // the whole file is ignored
	CostEntry   Cost = "entry"   // the value is skipped, and `claude doctor` says so
	CostSilent  Cost = "silent"  // the value is skipped without a word
	CostCoerced Cost = "coerced" // another value is used instead
	CostKept    Cost = "kept"    // the value is passed on unchecked
)

// A Handling says what becomes of a bad value at one key.
type Handling struct {
	// Cost is empty if a bad value spoils the value around it, whose handling then decides.
	Cost Cost `json:"cost"`
	// UnknownValue is the cost of a string outside Enum, where that differs.
	UnknownValue Cost `json:"unknownValue"`
	// Fallback is the value used instead, when the cost is CostCoerced.
	Fallback json.RawMessage `json:"fallback"`
	// FallbackTag names the variant that a spoiled object becomes, if its required members are sound.
	FallbackTag string `json:"fallbackTag"`
	// Null is empty for the usual reading: as absent in managed files, as a bad value in others.
	Null NullReading `json:"null"`
	// Coerce is a conversion that is tried before the value counts as bad.
	Coerce Coercion `json:"coerce"`
	// DropsEmptied is set if a list or object that faults have emptied counts as absent.
	DropsEmptied bool `json:"dropsEmptied"`
	// DropsEmpty is set if an object counts as absent however it came to be empty.
	DropsEmpty bool `json:"dropsEmpty"`
	// Whole is set if the keys below have no handling of their own in a managed file, so that a bad one costs all.
	Whole bool `json:"whole"`
	// Withholds names the sibling grants that are dropped when this restriction cannot be read.
	Withholds []string `json:"withholds"`
}

// A NullReading is a way to read null.
type NullReading string

// The readings of null.
const (
	NullIsAbsent  NullReading = "absent"
	NullIsInvalid NullReading = "invalid"
)

// A Coercion converts a value of the wrong type.
type Coercion string

// The coercions.
const (
	ToString  Coercion = "string"  // anything, as JavaScript's String does
	ToList    Coercion = "list"    // one element, to a list of it
	ToBoolean Coercion = "boolean" // "true" and "false"
	ToDisable Coercion = "disable" // true to "disable"; false to absent
)

// Handling returns what becomes of a bad value of k in a layer. No bad value
// costs a managed file: at worst it costs its top-level key.
func (k *Key) Handling(layer Layer) Handling {
	if layer != Managed {
		return k.Invalid
	}
	h := k.Managed
	if h.Cost == "" {
		h.Cost, h.Fallback, h.UnknownValue = k.Invalid.Cost, k.Invalid.Fallback, k.Invalid.UnknownValue
		if h.Withholds == nil {
			h.Withholds = k.Invalid.Withholds
		}
		h.DropsEmptied = h.DropsEmptied || k.Invalid.DropsEmptied
		if h.Coerce == "" {
			h.Coerce = k.Invalid.Coerce
		}
	}
	h.DropsEmpty = h.DropsEmpty || k.Invalid.DropsEmpty
	if h.Cost == CostFile && k.Parent == nil {
		h.Cost = CostEntry
	}
	if h.Null == "" {
		h.Null = k.Invalid.Null
	}
	if h.Null == "" && h.Cost != CostKept && (k.Parent == nil || k.Name != "[]" && k.Managed.Cost != "") {
		h.Null = NullIsAbsent
	}
	return h
}

// Cost returns what a bad value of k costs in a layer. Under a guard event, a
// bad hook costs the file instead.
func (k *Key) Cost(layer Layer) Cost {
	cost := k.Handling(layer).Cost
	if k.Parent != nil && (cost == "" || cost == CostFile && layer == Managed) {
		return k.Parent.Cost(layer)
	}
	return cost
}
