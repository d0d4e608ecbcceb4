package hook

import "slices"

// Combine returns what the answers to one event can come to: each has a Verdict and an Input.
// There are several if an answer is uncertain, or if it matters which hook ends first.
func Combine(event string, answers []Answer) []Answer {
	if event == PermissionRequest { // the first to answer wins (hooks/request-pairs)
		possible := slices.DeleteFunc(slices.Clone(answers), func(a Answer) bool { return a.Verdict == Silent })
		if !slices.ContainsFunc(possible, func(a Answer) bool { return !a.Perhaps }) {
			return append([]Answer{{}}, possible...)
		}
		return possible
	}
	verdicts := []Verdict{Silent}
	for _, a := range answers {
		if !a.Perhaps {
			verdicts[0] = max(verdicts[0], a.Verdict)
		}
	}
	for _, a := range answers {
		if a.Verdict > verdicts[0] && !slices.Contains(verdicts, a.Verdict) {
			verdicts = append(verdicts, a.Verdict)
		}
	}
	var possible []Answer
	for _, verdict := range verdicts {
		// The last rewrite wins, but one is lost if a stricter verdict than its own came first (hooks/pairs).
		rewritten := false
		for _, a := range answers {
			if a.Input != nil {
				possible = append(possible, Answer{Verdict: verdict, Input: a.Input})
				rewritten = rewritten || !a.Perhaps && (a.Verdict == Silent || a.Verdict == verdict)
			}
		}
		if !rewritten {
			possible = append(possible, Answer{Verdict: verdict})
		}
	}
	return possible
}
