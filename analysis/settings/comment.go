package settings

import (
	"slices"
	"strings"
)

// IsComment reports whether an unknown key is the kind that people add as a note, since JSON has no comments.
func IsComment(name string) bool {
	lower := strings.ToLower(name)
	return name == "" || strings.ContainsAny(name[:1], "/_#$") || strings.HasPrefix(lower, "comment") || strings.HasPrefix(lower, "x-") ||
		slices.Contains([]string{"description", "note", "notes"}, lower)
}
