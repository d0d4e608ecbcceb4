package settings

import (
	"cmp"
	"slices"

	"settings-ls/schema"
)

// styleKind is no neighbour: a style grants and runs nothing, so only its name is of use.
var styleKind = &Kind{Name: "output style", Markdown: true, keys: schema.Style}

// OutputStyles returns the custom output styles, each with the Name that outputStyle selects it by.
func (s *Snapshot) OutputStyles() (styles []*Document) {
	f := s.newSearch()
	for _, folder := range slices.Concat(f.folders()) {
		f.markdown(styleKind, f.below(folder, "output-styles"), "")
	}
	for _, manifest := range s.Loaded(ManifestKind) {
		root := f.spot(s.FS, manifest.Layer, manifest.Plugin.Root)
		root.plugin = manifest.Plugin
		f.markdown(styleKind, f.below(root, "output-styles"), cmp.Or(manifest.Lookup("name").Str(), manifest.Name)+":")
	}
	return f.documents
}
