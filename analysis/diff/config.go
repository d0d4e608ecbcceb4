package diff

import (
	"settings-ls/analysis/secret"
	"settings-ls/analysis/source"
)

// WeakerConfig returns the Change for a settings-ls.jsonc that guards less than it did.
// words has a %s for each piece of the user's text in quoted.
func WeakerConfig(at source.Span, removed bool, words string, quoted ...string) Change {
	for i, text := range quoted {
		quoted[i] = secret.Mask(text)
	}
	return Change{Kind: "config", Loss: LostProtection, Span: at, Removed: removed, words: words, quoted: quoted}
}
