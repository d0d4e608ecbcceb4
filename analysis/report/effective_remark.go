package report

import (
	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/lint"
	"settings-ls/analysis/lint/checks"
	"settings-ls/analysis/project"
	"settings-ls/analysis/settings"
)

// A Remark is a finding without its remedy.
type Remark struct {
	Check   string `json:"check"`
	Message string `json:"message"`
}

func (r *Remark) row() []string { return []string{"    ! " + r.Message + " [" + r.Check + "]"} }

// remarksOn returns the first finding on each value that is idle or does not do what it says.
// No configuration applies: to ignore a finding does not make the value work.
func remarksOn(s *settings.Snapshot, documents ...*settings.Document) map[*jsonc.Node]*Remark {
	remarks := map[*jsonc.Node]*Remark{}
	own := &project.Project{Snapshot: s}
	for _, doc := range documents {
		if doc.State != settings.Loaded {
			continue
		}
		for _, d := range checks.All.Check(own, doc).Diagnostics {
			if d.Severity < lint.Warning && !d.Unnecessary || d.IsSecret() {
				continue
			}
			n := d.Subject(doc.Root())
			// A hook is listed as a whole.
			if n != nil && n.Key != nil && n.Parent.Key == nil && n.Parent.Parent.Name() == "hooks" {
				n = n.Parent
			}
			if n != nil && remarks[n] == nil {
				remarks[n] = &Remark{d.Check.ID, d.Consequence}
			}
		}
	}
	return remarks
}
