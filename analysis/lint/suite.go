package lint

import "slices"

// A Suite is a list of checks. A graver or more exact one comes before those that could report the same span.
type Suite []*Check

// Lookup returns the check with the given ID, or nil.
func (s Suite) Lookup(id string) *Check {
	if i := slices.IndexFunc(s, func(c *Check) bool { return c.ID == id }); i >= 0 {
		return s[i]
	}
	return nil
}

// IDs lists the ID of every check.
func (s Suite) IDs() []string {
	ids := make([]string, len(s))
	for i, check := range s {
		ids[i] = check.ID
	}
	return ids
}
