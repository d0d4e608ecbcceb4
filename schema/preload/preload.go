// Package preload decodes, on another thread and as soon as it is imported, what checking any settings file needs.
//
// Go initialises it before jsonschema, whose own start-up takes about as long, so the two overlap.
// Neither it nor package schema may therefore import jsonschema.
package preload

import "settings-ls/schema"

func init() {
	go func() {
		for _, name := range []string{"permissions", "hooks", "env", "model", "statusLine"} {
			schema.Settings.Lookup(name)
		}
		schema.Tools()
		schema.VariableNames()
		schema.LookupEvent("PreToolUse")
		schema.Models()
		schema.ProgramNamed("git")
	}()
}
