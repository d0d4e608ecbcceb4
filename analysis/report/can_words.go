package report

import (
	"fmt"
	"strings"

	"settings-ls/analysis/display"
	"settings-ls/analysis/permission"
	"settings-ls/analysis/project"
	"settings-ls/analysis/settings"
)

// notesOn says what else bears on the session's answers.
func (c *Can) notesOn(session project.Session, needsTrust bool) []string {
	s, notes := session.Snapshot, []string{}
	note := func(when bool, format string, args ...any) {
		if when {
			notes = append(notes, fmt.Sprintf(format, args...))
		}
	}
	note(s.RefusesToStart, "Claude Code refuses to start with these files; `settings-ls check` says why.")
	for _, d := range s.Documents {
		note(d.State == settings.Dropped, "Claude Code ignores %s, so its rules do not count; `settings-ls check` says why.", display.ShortPath(s.OS, s.Dir, s.Home, d.Path))
	}
	if by := session.BlockedBy; by != nil {
		note(true, "%s rules out %s mode, so the calls were judged in %s mode.", c.place(by.Document.Path, by.Node.Span.Line()), session.WantedMode, c.Mode)
	}
	note(session.ModeIsUnset(), "Judged in default mode. With no mode set, an interactive session starts in auto mode where that is available.")
	note(needsTrust, "The project file's allow rules count only once you trust the folder.")
	note(c.hasUnrunHooks(), "The decisions leave the hooks out; `settings-ls can --run-hooks` runs them.")
	return notes
}

// missInWords continues a sentence that starts with the rule.
func missInWords(policy *permission.Policy, miss permission.NearMiss) string {
	words := strings.Replace(mismatchWords[miss.Code], "%s", miss.Detail, 1)
	if miss.Code == permission.AnchoredElsewhere {
		words += ", so it matches only " + policy.ResolvedPath(miss.Rule)
	}
	return words
}

// In mismatchWords, %s stands for the detail.
var mismatchWords = [...]string{
	permission.NeedsSpace:         "needs a space after `%s`",
	permission.NeedsWildcard:      "matches only the exact command; end it in ` *` to take in arguments",
	permission.NeedsEnd:           "matches only if nothing follows `%s`",
	permission.NeedsAdjacentWords: "needs its words next to each other, with no option between them",
	permission.NeedsSameCase:      "is case-sensitive",
	permission.BehindVariable:     "does not see past the variable `%s`, as it is an allow rule",
	permission.BehindLauncher:     "does not see past `%s`, as it is an allow rule",
	permission.BehindFolder:       "does not see past the folder in `%s`, as it is an allow rule",
	permission.BehindQuoting:      "does not see through quotes, escapes or extra spaces, as it is an allow rule",
	permission.Excepted:           "has an exception for this file",
	permission.NeedsDoubleSlash:   "starts at %s; a path from the file system's root starts with `//`",
	permission.OutsideRoot:        "reaches only files under %s",
	permission.AnchoredElsewhere:  "is anchored at %s",
	permission.OnlySubdomains:     "matches subdomains, but not the host itself",
	permission.NoSubdomains:       "does not match subdomains; a rule that starts with `*.` does",
}
