package target

import "strings"

// A Range is some systems and releases. Its zero value is all of them.
type Range struct {
	Systems []OS
	// From is the first release in it, and Before the first after it.
	From, Before string
}

// String words the range as the opening of a sentence, or returns "" if it is all.
func (r Range) String() string {
	var words []string
	joint := "on"
	for _, os := range r.Systems {
		words, joint = append(words, joint, os.Name()), "and"
	}
	switch {
	case r.From != "" && r.Before != "":
		words = append(words, "from Claude Code", r.From, "until", r.Before)
	case r.From != "":
		words = append(words, "since Claude Code", r.From)
	case r.Before != "":
		words = append(words, "before Claude Code", r.Before)
	}
	return strings.Join(words, " ")
}

// Name returns the system's name as its makers write it.
func (os OS) Name() string {
	return map[OS]string{Linux: "Linux", MacOS: "macOS", Windows: "Windows"}[os]
}
