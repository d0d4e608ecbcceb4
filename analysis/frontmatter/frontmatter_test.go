package frontmatter

import "testing"

func TestName(t *testing.T) {
	for text, want := range map[string]string{
		"---\r\ndescription: a: b\r\nname: 'review'\r\n---\r\n": "review",
		"---\nmetadata:\n  name: inner\n# name: old\n---\n":     "",
		"---\n---\nname: body\n":                                "",
		"name: body\n":                                          "",
	} {
		if got := Name(text); got != want {
			t.Errorf("%q has the name %q, want %q", text, got, want)
		}
	}
}
