package schema

import (
	"encoding/json"
	"fmt"
	"slices"
)

// Safer is the safe direction of a key or variable. In the data it is the name
// of a kind, or a list of the values, safest first.
type Safer struct {
	Kind SaferKind
	// Order holds the values as text, if Kind is InOrder.
	Order []string
}

// A SaferKind is a way of ranking values. The empty kind is read as Same.
type SaferKind string

// The kinds.
const (
	InOrder   SaferKind = "order"
	More      SaferKind = "more"      // each entry restricts
	Fewer     SaferKind = "fewer"     // each entry grants
	Allowlist SaferKind = "allowlist" // each entry grants, and no value at all grants everything
	Absent    SaferKind = "absent"    // it brings code: only removing all of it is known to be safe
	Same      SaferKind = "same"      // no change is known to be safe
	AnyModel  SaferKind = "model"     // any model that does not bring auto mode within reach
	Any       SaferKind = "any"       // no bearing on what the agent may do, run or send
)

// UnmarshalJSON reads the name of a kind or a list of values.
func (s *Safer) UnmarshalJSON(data []byte) error {
	if data[0] == '"' {
		s.Kind = SaferKind(data[1 : len(data)-1])
		if !slices.Contains([]SaferKind{More, Fewer, Allowlist, Absent, Same, AnyModel, Any}, s.Kind) {
			return fmt.Errorf("unknown direction %s", data)
		}
		return nil
	}
	var values []any
	err := json.Unmarshal(data, &values)
	s.Kind = InOrder
	for _, value := range values {
		s.Order = append(s.Order, fmt.Sprint(value))
	}
	return err
}

// ofParts returns what members and elements inherit. Dropping a part, such as a pinned version, is not safe.
func (s Safer) ofParts() Safer {
	if s.Kind == Absent {
		return Safer{Kind: Same}
	}
	return s
}
