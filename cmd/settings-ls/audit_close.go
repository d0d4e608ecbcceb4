package main

import (
	"fmt"
	"strings"

	"settings-ls/analysis"
	"settings-ls/analysis/audit"
	"settings-ls/analysis/project"
	"settings-ls/analysis/report"
	"settings-ls/analysis/settings"
	"settings-ls/analysis/vfs"
)

func capabilitiesNamed(ids []string) (capabilities []*audit.Capability, err error) {
	for _, id := range ids {
		capability := audit.Lookup(strings.TrimSpace(id))
		if capability == nil {
			capabilities = nil
			break
		}
		capabilities = append(capabilities, capability)
	}
	if capabilities == nil {
		return nil, fmt.Errorf("--close %s: name one or more of %s", strings.Join(ids, ","), strings.Join(audit.IDs(), ", "))
	}
	return capabilities, nil
}

// close closes capabilities in the workspace's project, and returns the audit of the result.
func (a *app) close(w *analysis.Workspace, start func(*settings.Snapshot) project.Session, capabilities []*audit.Capability, write bool) (*report.Audit, error) {
	// What is read first is what a write expects to replace.
	w = w.With(vfs.NewCache(w.Env.FS))
	closing, err := audit.Close(w, start, capabilities)
	if err != nil {
		return nil, fmt.Errorf("nothing is closed in %s: %w", w.Env.Dir, err)
	}
	result := report.NewAudit(closing.Session, a.showSecrets)
	result.NoteClosing(capabilities, closing, closing.NewFindings(w), write)
	if !write {
		return result, nil
	}
	for i, path := range closing.Paths() {
		after := closing.Workspace.Open(path)
		if before := w.Open(path); before != nil {
			err = a.write(before, after.File().Text)
		} else {
			err = a.create(after)
		}
		if err != nil && i > 0 {
			return nil, fmt.Errorf("%s is changed, but %s is not: %w", a.printer().Path(closing.Paths()[0]), a.printer().Path(path), vfs.Cause(err))
		} else if err != nil {
			return nil, fmt.Errorf("%s is not changed: %w", a.printer().Path(path), vfs.Cause(err))
		}
	}
	return result, nil
}
