package schema

import (
	_ "embed"
	"slices"
	"strings"
	"sync"
)

// A Model is a Claude model, as far as settings depend on it.
type Model struct {
	ID      string   `json:"id"`
	Aliases []string `json:"aliases"`
	// AliasVariable is the environment variable that points the aliases at another model.
	AliasVariable string `json:"aliasVariable"`
	// Default marks the model that is used when nothing names one.
	Default bool `json:"default"`
	// DefaultSince is the release that made it the default, or the oldest that is modelled.
	DefaultSince string `json:"defaultSince"`
	// Efforts are the effort levels that it takes, lowest first.
	Efforts []string `json:"efforts"`
	// DefaultEffort is the level that applies if nothing sets one. It may be unknown.
	DefaultEffort string `json:"defaultEffort"`
	// IgnoresUserEffort is set if the user file's top-level effortLevel does not apply to it.
	IgnoresUserEffort bool `json:"ignoresUserEffort"`
	// LacksAutoMode is set if a session on it cannot start in auto mode.
	LacksAutoMode bool `json:"lacksAutoMode"`
}

//go:embed models.json
var modelsText string

var models = sync.OnceValue(func() (models []*Model) {
	return *decode(modelsText, &models)
})

// Models returns the known models, newest first.
func Models() []*Model { return models() }

// LookupModel returns the model that an alias or ID names, whatever a provider,
// date or "[1m]" adds to it; the default model for ""; and nil for any other name.
func LookupModel(name string) *Model {
	name = strings.TrimSuffix(strings.ToLower(name), "[1m]")
	name = name[max(strings.Index(name, "claude-"), 0):]
	for _, suffix := range [...]string{"-20", "@", "-v", "-latest"} {
		name, _, _ = strings.Cut(name, suffix)
	}
	for _, model := range models() {
		if model.ID == name || slices.Contains(model.Aliases, name) || name == "" && model.Default {
			return model
		}
	}
	return nil
}

// AliasIn returns the model that m's aliases stand for in a release, or nil. Of older releases, only the default is known.
func (m *Model) AliasIn(version string) *Model {
	if !Predates(version, LookupModel("").DefaultSince) {
		return m
	}
	for _, model := range models() {
		if m.Default && model.DefaultSince != "" && !Predates(version, model.DefaultSince) {
			return model
		}
	}
	return nil
}
