package analysis

import (
	"iter"
	"slices"
	"sort"

	"settings-ls/analysis/diff"
	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/settings"
	"settings-ls/analysis/source"
	"settings-ls/analysis/vfs"
)

// A passing is a batch of fixes that clears a bar.
type passing struct {
	batch []offer
	view  *View
	// loosens is set if the batch grants more, or may.
	loosens bool
}

func (p passing) findings() int {
	count := len(p.batch)
	for _, o := range p.batch {
		count += len(o.sharing)
	}
	return count
}

// sift yields the parts of a batch that clear the bar, each judged as a whole: two
// fixes that are fine alone may not be together. It drops those that are to blame,
// and halves the batch where it cannot tell which.
func (w *Workspace) sift(view *View, batch []offer, bar diff.Bar) iter.Seq[passing] {
	return func(yield func(passing) bool) {
		for pending := [][]offer{batch}; len(pending) > 0; {
			part := pending[0]
			pending = pending[1:]
			result, objections, ok := w.try(view, part, bar)
			if ok && !yield(result) {
				return
			}
			if ok || len(part) == 1 {
				continue
			}
			if rest := unblamed(part, objections); len(rest) == len(part) {
				pending = slices.Insert(pending, 0, part[:len(part)/2], part[len(part)/2:])
			} else if len(rest) > 0 {
				pending = slices.Insert(pending, 0, rest)
			}
		}
	}
}

// try makes a batch of fixes in memory, and weighs the result.
func (w *Workspace) try(view *View, batch []offer, bar diff.Bar) (result passing, objections []diff.Change, ok bool) {
	var edits []source.Edit
	var mended []source.Span
	repairs := false
	for _, o := range batch {
		edits, repairs = append(edits, o.edits...), repairs || o.finding.IsSyntax() || view.ConfigFile != nil && syntaxFaults(view) > 0
		if o.finding.Broken {
			mended = append(mended, o.finding.Span)
		}
	}
	result = passing{batch: batch, view: w.Edited(view, edits...)}
	if result.view == nil || isWorse(result.view, view) || repairs && syntaxFaults(result.view) >= syntaxFaults(view) {
		return result, nil, false
	}
	if view.ConfigFile != nil {
		return result, nil, true
	}
	if objections, result.loosens, ok = weighOnTargets(view, result.view, bar); !ok {
		return result, nil, false
	}
	// What misses its mark is no protection that works.
	slices.SortFunc(mended, func(a, b source.Span) int { return a.Start - b.Start })
	objections = slices.DeleteFunc(objections, func(c diff.Change) bool {
		i := sort.Search(len(mended), func(i int) bool { return mended[i].Start >= c.Span.Start })
		return bar < diff.Safe && c.Removed && i < len(mended) && mended[i].File == c.Span.File && mended[i].End <= c.Span.End
	})
	// Only a repair is judged against the file as its author wrote it; nothing else safely brings a file into force.
	awakens := !repairs && result.view.Document.State != view.Document.State
	result.loosens = result.loosens || awakens
	return result, objections, len(objections) == 0 && (!awakens || bar < diff.Safe)
}

// weighOnTargets is weigh for each system and release in use. It reports false if the edit breaks the file on one.
func weighOnTargets(before, after *View, bar diff.Bar) (objections []diff.Change, loosens, ok bool) {
	objections, loosens = weigh(before, after, bar)
	for _, other := range before.otherTargets() {
		before, after := before.on(other), after.on(other)
		if isWorse(after, before) {
			return nil, false, false
		}
		more, looser := weigh(before, after, bar)
		objections, loosens = append(objections, more...), loosens || looser
	}
	return objections, loosens, true
}

// weigh compares a file with its edited self, as if both loaded: alone, as anyone
// gets it, and then among this user's other files.
func weigh(before, after *View, bar diff.Bar) (objections []diff.Change, loosens bool) {
	objections, loosens = diff.Weigh(before.alone(), after.alone(), bar)
	if len(objections) == 0 && len(after.Snapshot.Documents) > 1 {
		var more bool
		objections, more = diff.Weigh(before.Snapshot.Assuming(before.Document), after.Snapshot.Assuming(after.Document), bar)
		loosens = loosens || more
	}
	return objections, loosens
}

// Loosened returns what an edit of a settings file newly grants, or may.
func Loosened(before, after *View) []diff.Change {
	if before.Document == nil {
		return nil
	}
	return slices.DeleteFunc(diff.Compare(before.alone(), after.alone(), false), func(c diff.Change) bool { return c.Direction != diff.Looser || c.Removed })
}

// unblamed returns the offers that edit none of the places that are objected to.
func unblamed(batch []offer, objections []diff.Change) []offer {
	// A reach is the range of one edit in the old text and in the new.
	type reach struct {
		old, now source.Span
		offer    int
	}
	var reaches []reach
	file := batch[0].finding.Span.File
	for i, o := range batch {
		for _, edit := range o.edits {
			if edit.Span.File == file {
				reaches = append(reaches, reach{edit.Span, source.Span{End: len(edit.Text)}, i})
			}
		}
	}
	slices.SortStableFunc(reaches, func(a, b reach) int { return a.old.Start - b.old.Start })
	shift := 0
	for i := range reaches {
		r := &reaches[i]
		r.now.Start, r.now.End = r.old.Start+shift, r.old.Start+shift+r.now.End
		shift = r.now.End - r.old.End
	}
	blamed := make([]bool, len(batch))
	for _, change := range objections {
		in := func(i int) source.Span {
			if change.Removed {
				return reaches[i].old
			}
			return reaches[i].now
		}
		first := sort.Search(len(reaches), func(i int) bool { return in(i).End > change.Span.Start })
		if change.Span.File.Path == file.Path && first < len(reaches) && in(first).Start <= change.Span.Start && change.Span.End <= in(first).End {
			blamed[reaches[first].offer] = true
		}
	}
	var rest []offer
	for i, o := range batch {
		if !blamed[i] {
			rest = append(rest, o)
		}
	}
	return rest
}

// Edited returns the view that there would be after edits, which may reach into other files.
func (w *Workspace) Edited(view *View, edits ...source.Edit) *View {
	env := view.Snapshot.Env
	overlay := vfs.Overlay(view.Snapshot.Disk())
	env.FS = overlay
	byFile := map[*source.File][]source.Edit{}
	for _, edit := range edits {
		byFile[edit.Span.File] = append(byFile[edit.Span.File], edit)
	}
	for file, own := range byFile {
		data := source.Apply(file.Text, own)
		if file == view.File() && view.Document != nil {
			data = view.Document.Encoding.Encode(data)
		}
		overlay.WriteFile(file.Path, data, 0o644)
	}
	if view.ConfigFile != nil {
		return w.With(overlay).Open(view.Path())
	}
	return w.view(env, view.Config, view.Path())
}

func isWorse(after, before *View) bool {
	if faults := syntaxFaults(before); faults > 0 {
		return syntaxFaults(after) > faults
	}
	return syntaxFaults(after) > 0 || duplicates(after.Tree().Root) > duplicates(before.Tree().Root) ||
		before.Document != nil && before.Document.State == settings.Loaded && after.Document.State == settings.Dropped
}

func syntaxFaults(view *View) int {
	if view.ConfigFile != nil {
		return len(view.ConfigFile.Faults())
	}
	return len(view.Tree().Faults)
}

func duplicates(root *jsonc.Node) int {
	count := 0
	for n := range root.Walk() {
		if n.Kind == jsonc.Object {
			count += len(n.Children) - len(n.Members())
		}
	}
	return count
}

// KeepsProtections puts edits of a settings file through the gate, and says whether they grant more.
func (w *Workspace) KeepsProtections(view *View, edits []source.Edit) (loosens, ok bool) {
	after := w.Edited(view, edits...)
	if after == nil || isWorse(after, view) {
		return false, false
	}
	objections, loosens, ok := weighOnTargets(view, after, diff.KeepsProtections)
	return loosens, ok && len(objections) == 0
}
