package configuration

import (
	"os"
	"slices"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v5"

	"settings-ls/analysis/lint"
	"settings-ls/schema"
)

func TestSchemaAgreesWithTheCode(t *testing.T) {
	text, err := os.ReadFile("../../config/schema.json")
	if err != nil {
		t.Fatal(err)
	}
	if _, err := jsonschema.CompileString("schema.json", string(text)); err != nil {
		t.Error(err)
	}
	root := Schema(lint.Suite{invalidConfig})
	if got := root.Child("checks").Child(invalidConfig.ID).Enum; !slices.Equal(got, lint.SeverityNames) {
		t.Errorf("severities: %q", got)
	}
	var layers []string
	for layer := range schema.Managed + 1 {
		layers = append(layers, layer.String())
	}
	if got := root.Child("layers").Entries.Enum; !slices.Equal(got, layers) {
		t.Errorf("layers: %q", got)
	}
}
