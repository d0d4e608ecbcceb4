package lint

import (
	"cmp"
	"slices"

	"settings-ls/analysis/parallel"
	"settings-ls/analysis/project"
	"settings-ls/analysis/target"
)

// A sighting is a finding with the targets on which it holds.
type sighting struct {
	Diagnostic
	systems []target.OS
	// first and last are indexes into the releases.
	first, last int
}

// A mark is what the same finding has in common on two targets, whose words may differ.
type mark struct {
	check      *Check
	start, end int
	severity   Severity
}

func markOf(d Diagnostic) mark {
	return mark{d.Check, d.Span.Start, d.Span.End, d.Severity}
}

// onTargets returns what find gives on any of the targets. A finding that holds only on some says on which.
func onTargets(p *project.Project, in project.Targets, find func(*project.Project) []Diagnostic) []Diagnostic {
	newest := len(in.Releases) - 1
	if newest == 0 && len(in.Systems) == 1 {
		return find(p.On(target.At(in.Systems[0], in.Releases[0])))
	}
	var sightings []*sighting
	known := map[mark]*sighting{}
	bySystem := parallel.Map(in.Systems, len(in.Systems), func(os target.OS) [][]Diagnostic {
		return bisect(len(in.Releases), func(i int) []Diagnostic { return find(p.On(target.At(os, in.Releases[i]))) })
	})
	for system, runs := range bySystem {
		os := in.Systems[system]
		for i, run := range runs {
			for _, d := range run {
				s := known[markOf(d)]
				if s == nil {
					s = &sighting{d, nil, i, i}
					known[markOf(d)], sightings = s, append(sightings, s)
				} else if i == newest && s.last < newest && !in.OnlyOldest {
					s.Diagnostic = d
				}
				if s.first, s.last = min(s.first, i), max(s.last, i); !slices.Contains(s.systems, os) {
					s.systems = append(s.systems, os)
				}
			}
		}
	}
	slices.SortStableFunc(sightings, func(a, b *sighting) int { return cmp.Or(int(b.Severity)-int(a.Severity), b.last-a.last) })
	var found []Diagnostic
	for _, s := range sightings {
		if d, ok := s.worded(in); ok {
			found = append(found, d)
		}
	}
	return onePerSpan(found)
}

// bisect runs the oldest and newest of n releases, and those between that it takes to see where the findings change.
func bisect(n int, run func(release int) []Diagnostic) [][]Diagnostic {
	runs := make([][]Diagnostic, n)
	var between func(low, high int)
	between = func(low, high int) {
		if high-low > 1 && !slices.EqualFunc(runs[low], runs[high], func(a, b Diagnostic) bool { return markOf(a) == markOf(b) }) {
			middle := (low + high) / 2
			runs[middle] = run(middle)
			between(low, middle)
			between(middle, high)
		}
	}
	if runs[0] = run(0); n > 1 {
		runs[n-1] = run(n - 1)
		between(0, n-1)
	}
	return runs
}

// worded returns the finding as it is shown, and false if it is not.
func (s *sighting) worded(in project.Targets) (Diagnostic, bool) {
	var where target.Range
	if len(s.systems) < len(in.Systems) {
		where.Systems = s.systems
	}
	if s.first > 0 {
		where.From = in.Releases[s.first]
	}
	if s.last+1 < len(in.Releases) {
		where.Before = in.Releases[s.last+1]
	}
	d := s.Diagnostic
	words := where.String()
	if words == "" {
		return d, true
	}
	d.Consequence = words + ", " + d.Consequence
	// What is idle on one target is at work on another.
	isClutter := d.Severity <= Info && slices.ContainsFunc(d.Fixes, Fix.IsRemoval)
	if d.Fixes = slices.DeleteFunc(slices.Clone(d.Fixes), Fix.IsRemoval); d.Unnecessary {
		d.Fixes, d.Unnecessary = nil, false
	}
	return d, !isClutter && (s.first == 0 || !in.OnlyOldest)
}

// SystemsInUse returns the systems that the configuration lists for the checked file, or nil if the one in question is not among them.
func SystemsInUse(p *Pass) []target.OS {
	if _, systems := project.Declared(p.Document.Layer, p.Project.Config.Governing(p.Document)); slices.Contains(systems, p.Snapshot.OS) {
		return systems
	}
	return nil
}
