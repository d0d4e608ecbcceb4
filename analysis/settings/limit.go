package settings

import "fmt"

// PastLimit returns an error if a file is too deep or too full to analyse.
// Claude Code may well load it, so nothing can be said about what is in force.
func (s *Snapshot) PastLimit() error {
	for _, d := range s.Documents {
		if faults := d.Tree.Faults; len(faults) > 0 && faults[0].Cause.IsLimit() {
			return fmt.Errorf("cannot analyse %s: %s", d.Path, faults[0].Cause)
		}
	}
	return nil
}
