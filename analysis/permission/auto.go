package permission

import (
	"path"
	"slices"
	"strings"
)

// mayBeSuspended reports whether auto mode might set this allow rule aside for
// granting arbitrary code: whether it leaves open what an interpreter or runner is given.
func (p *Pattern) mayBeSuspended() bool {
	switch {
	case p.Kind != Command:
		return p.Tool == "Bash" || p.Tool == "PowerShell" || p.Tool == "Agent" || p.Tool == "Monitor"
	case p.Form == Exact:
		return false
	}
	words := strings.Fields(string(p.fixed()))
	if p.Tool == "PowerShell" || len(words) == 0 {
		return true
	}
	runs := len(words) > 1 && mayName(words[1], programs().RunSubcommands)
	manages := mayName(words[0], programs().PackageManagers) && len(words) > 1 && (runs || words[1][0] == '-')
	if !manages && !mayName(words[0], programs().Interpreters) {
		return false
	}
	given := words[1:]
	if runs {
		given = words[2:]
	}
	if len(given) == 0 || strings.Contains(words[0], "*") || strings.ContainsAny(given[0][:1], `-*"'`) {
		return true
	}
	// "npm run test*" names its scripts; "python x*" and "sudo python *" name nothing.
	return !runs && strings.ContainsAny(given[0], "*=") || mayName(given[0], programs().Interpreters) || mayName(given[0], programs().PackageManagers)
}

// mayName reports whether a word of a pattern can stand for one of the programs, in any folder and version.
func mayName(word string, names []string) bool {
	name := glob(strings.TrimRight(path.Base(word), "."+digits))
	if start, _, wild := strings.Cut(string(name), "*"); wild {
		name = glob(strings.TrimRight(start, "."+digits) + "*")
	}
	return slices.ContainsFunc(names, func(known string) bool { return name.contains(glob(known)) })
}
