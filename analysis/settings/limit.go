package settings

import (
	"cmp"
	"errors"
	"fmt"

	"settings-ls/analysis/device"
	"settings-ls/analysis/vfs"
)

// PastLimit returns an error if a file is too deep or too full to analyse.
// Claude Code may well load it, so nothing can be said about what is in force.
func (s *Snapshot) PastLimit() error { return firstPastLimit(s.Documents) }

// NeighboursPastLimit is PastLimit for the Neighbours, and for the search for them.
func (s *Snapshot) NeighboursPastLimit() error {
	return cmp.Or(s.SearchPastLimit(), firstPastLimit(s.Neighbours()))
}

// SearchPastLimit returns an error if the Neighbours are incomplete.
func (s *Snapshot) SearchPastLimit() error {
	if folder := s.neighbours().unfinished; folder != "" {
		return fmt.Errorf("cannot analyse %s: more than %d folders of skills, commands and agents", folder, maxFolders)
	}
	return nil
}

// PastLimit reports whether the file is beyond settings-ls, and may be sound.
func (d *Document) PastLimit() bool { return d.limit() != "" }

func (d *Document) limit() string {
	if unread, ok := errors.AsType[device.Error](d.Err); ok {
		return unread.Error()
	}
	switch faults := d.Tree.Faults; {
	case len(faults) > 0 && faults[0].Cause.IsLimit():
		return faults[0].Cause.String()
	case d.Kind != SettingsKind && errors.Is(d.Err, vfs.ErrTooLarge):
		return vfs.ErrTooLarge.Error()
	}
	return ""
}

func firstPastLimit(documents []*Document) error {
	for _, d := range documents {
		if d.PastLimit() {
			return fmt.Errorf("cannot analyse %s: %s", d.Path, d.limit())
		}
	}
	return nil
}
