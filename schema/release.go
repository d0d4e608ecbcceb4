package schema

import (
	"slices"
	"strconv"
	"strings"
	"sync"
)

// The releases of Claude Code that are modelled.
const (
	OldestVersion     = "2.1.198"
	ClaudeCodeVersion = "2.1.358"
)

// releaseNumbers returns the numbers of a release that is written X.Y.Z.
func releaseNumbers(version string) (numbers [3]uint64, ok bool) {
	for i := range numbers {
		number, rest, more := strings.Cut(version, ".")
		n, err := strconv.ParseUint(number, 10, 32)
		if err != nil || more != (i < 2) || len(number) > 1 && number[0] == '0' {
			return numbers, false
		}
		numbers[i], version = n, rest
	}
	return numbers, true
}

// IsRelease reports whether version is written X.Y.Z.
func IsRelease(version string) bool {
	_, ok := releaseNumbers(version)
	return ok
}

// CompareReleases orders releases, oldest first. "" is older than all.
func CompareReleases(a, b string) int {
	if a == b {
		return 0
	}
	x, _ := releaseNumbers(a)
	y, _ := releaseNumbers(b)
	return slices.Compare(x[:], y[:])
}

// Predates reports whether a release lacks what came in another. The release "" is the newest.
func Predates(version, since string) bool {
	return since != "" && version != "" && version != ClaudeCodeVersion && CompareReleases(version, since) < 0
}

// ChangingReleases returns the releases that the data names, oldest first. Callers must not change them.
var ChangingReleases = sync.OnceValue(func() (releases []string) {
	for behaviour := range Behaviours {
		releases = append(releases, behaviour.Since())
	}
	for _, text := range []string{catalogText, eventsJSON, programsJSON, modelsText} {
		for piece := range strings.SplitSeq(text, `"`) {
			if strings.HasPrefix(piece, "2.") && IsRelease(piece) {
				releases = append(releases, piece)
			}
		}
	}
	slices.SortFunc(releases, CompareReleases)
	return slices.Compact(releases)
})
