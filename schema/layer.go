package schema

import (
	"fmt"
	"slices"
)

// A Layer is one of the sources of settings. A greater layer beats a lesser one.
type Layer uint8

// The layers, lowest first.
const (
	User Layer = iota
	Project
	Local
	Flag // the file that --settings names
	Managed
)

var layerNames = [...]string{"user", "project", "local", "flag", "managed"}

func (l Layer) String() string { return layerNames[l] }

// InWords is the name that goes before "settings" in a sentence.
func (l Layer) InWords() string {
	if l == Flag {
		return "command-line"
	}
	return l.String()
}

// MarshalText writes the layer's name.
func (l Layer) MarshalText() ([]byte, error) { return []byte(l.String()), nil }

// UnmarshalText reads a layer's name.
func (l *Layer) UnmarshalText(text []byte) error {
	i := slices.Index(layerNames[:], string(text))
	if i < 0 {
		return fmt.Errorf("unknown layer %q: use user, project, local, flag or managed", text)
	}
	*l = Layer(i)
	return nil
}

// InRepository reports whether the layer's file lives in the project, where
// Claude Code trusts it less.
func (l Layer) InRepository() bool { return l == Project || l == Local }

// ServesAll reports whether the layer's file applies in every project.
func (l Layer) ServesAll() bool { return l == User || l == Managed }

// IsPersonal reports whether the layer's file is one person's.
func (l Layer) IsPersonal() bool { return l == User || l == Local }

// ParseLayer returns the layer with the given name.
func ParseLayer(name string) (layer Layer, ok bool) {
	err := layer.UnmarshalText([]byte(name))
	return layer, err == nil
}
