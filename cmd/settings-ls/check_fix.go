package main

import (
	"cmp"
	"fmt"

	"settings-ls/analysis"
	"settings-ls/analysis/vfs"
)

type fixOptions struct{ write, unsafe, preview bool }

// fix fixes or previews the inputs. A file that cannot be written does not stop the others.
func (a *app) fix(workspace *analysis.Workspace, inputs []input, options fixOptions, since *analysis.Baseline) (changed bool, err error) {
	wanted := analysis.SafeFixes
	if options.unsafe {
		wanted = analysis.AllFixes
	}
	var failures []error
	for i, in := range inputs {
		// An earlier fix may have changed this file's context.
		if changed && !options.preview {
			reopen(workspace, inputs[i:i+1])
		}
		before := inputs[i].view
		if !in.writable {
			continue
		}
		after, count := workspace.Fix(before, wanted.Since(since))
		switch {
		case count == 0:
		case options.preview:
			a.printer().Patch(before, after, a.showSecrets)
			err = errFindings
		default:
			if err := a.write(before, after.File().Text); err != nil {
				failures = append(failures, fmt.Errorf("%s is not fixed: %w", a.printer().Path(before.Path()), vfs.Cause(err)))
				continue
			}
			changed = true
			a.notef("%s", a.printer().Fixed(before, after, count))
			if options.unsafe {
				for _, line := range a.printer().Loosened(before, after) {
					a.notef("%s", line)
				}
			}
		}
	}
	return changed, cmp.Or(inOneLine(failures), err)
}
