package config

import (
	"slices"

	"settings-ls/analysis/target"
)

// Targets returns the oldest release and the systems in use, each from the first file that validly gives it.
func (c Set) Targets() (oldest string, systems []target.OS) {
	for _, file := range slices.Backward(c.Files()) {
		if release := file.Tree.Root.Get("targets", "claudeCode").Str(); target.CheckVersion(release) == nil {
			oldest = release
		}
		if named := file.systems(); named != nil {
			systems = named
		}
	}
	return oldest, systems
}

func (c *File) systems() (systems []target.OS) {
	for _, name := range c.Tree.Root.Get("targets", "os").Elements() {
		if os, ok := target.ParseOS(name.Str()); ok && !slices.Contains(systems, os) {
			systems = append(systems, os)
		}
	}
	return systems
}
