package schema

import (
	_ "embed"
	"encoding/json"
	"slices"
	"strings"
	"sync"
)

// A Model is a Claude model, as far as settings depend on it.
type Model struct {
	ID      string   `json:"id"`
	Aliases []string `json:"aliases"`
	// Default marks the model that is used when nothing names one.
	Default bool `json:"default"`
	// Efforts are the effort levels that it takes, lowest first.
	Efforts []string `json:"efforts"`
	// IgnoresUserEffort is set if the user file's top-level effortLevel does not apply to it.
	IgnoresUserEffort bool `json:"ignoresUserEffort"`
	// LacksAutoMode is set if a session on it cannot start in auto mode.
	LacksAutoMode bool `json:"lacksAutoMode"`
}

//go:embed models.json
var modelsText []byte

var models = sync.OnceValue(func() (models []*Model) {
	if err := json.Unmarshal(modelsText, &models); err != nil {
		panic("schema: models.json: " + err.Error())
	}
	return models
})

// Models returns the known models, newest first.
func Models() []*Model { return models() }

// LookupModel returns the model that an alias or ID names, with or without a
// date or "[1m]"; the default model for ""; and nil for any other name.
func LookupModel(name string) *Model {
	name = strings.TrimSuffix(strings.ToLower(name), "[1m]")
	if at := strings.LastIndex(name, "-20"); at >= 0 && len(name)-at == len("-20250929") {
		name = name[:at]
	}
	for _, model := range models() {
		if model.ID == name || slices.Contains(model.Aliases, name) || name == "" && model.Default {
			return model
		}
	}
	return nil
}
