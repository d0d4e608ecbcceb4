package diff

import (
	"cmp"
	"slices"

	"settings-ls/analysis/permission"
	"settings-ls/analysis/settings"
	"settings-ls/schema"
)

var modePath = []string{"permissions", "defaultMode"}

// mode compares the permission modes at start.
func (c *comparison) mode() {
	was, wasFrom := chosenMode(c.before)
	is, isFrom := chosenMode(c.after)
	ranked := c.rankMode(was, is)
	if was == is {
		// An ignored mode still hides a lower file's, and older releases obey it.
		isFrom = c.after.Lookup(modePath...)
		if isFrom == nil || isFrom.Text == c.before.Lookup(modePath...).Str() || c.after.StatusOf(isFrom.Node).Reason != settings.ModeUntrusted {
			return
		}
		is, ranked = isFrom.Text, unranked.because(", which this release ignores there in favour of each user's own, and older ones obey")
	}
	change := ranked.change("mode", cmp.Or(isFrom, wasFrom), isFrom == nil)
	change.Before, change.After = c.before.Mode, c.after.Mode
	c.add(change, "permission mode: %s becomes %s"+ranked.why, cmp.Or(was, "unset"), cmp.Or(is, "unset"))
}

// chosenMode returns the mode that the files settle on and its cause, or "" if they leave it open.
func chosenMode(s *settings.Snapshot) (string, *settings.Value) {
	for _, d := range s.Documents {
		if v := d.Lookup(modePath...); v != nil && (s.ModeFrom != nil && v.Node == s.ModeFrom.Node || s.StatusOf(v.Node).Reason == settings.ModeBlocked) {
			return s.Mode, v
		}
	}
	return "", nil
}

func (c *comparison) rankMode(was, is string) ranking {
	order := schema.Settings.Lookup(modePath...).Safer.Order
	laxer := func(a, b string) bool { return slices.Index(order, a) > slices.Index(order, b) }
	switch {
	case was == "" && laxer(is, permission.ModeDefault):
		return granted
	case was == "":
		return restricted
	case is == "" && was != permission.ModeBypass:
		return protectionLost.because(", so each user's own applies")
	case is == permission.ModePlan && laxer(permission.ModeAuto, was) && !c.after.Policy().PlanWithoutAuto:
		return ranking{Looser, true, LostProtection, ", in which auto mode's classifier may approve commands"}
	case was == permission.ModePlan && is == permission.ModeDontAsk:
		return ranking{Looser, true, LostProtection, ", in which allow rules let edits through"}
	case laxer(is, was):
		return protectionLost
	case laxer(was, permission.ModeDefault):
		return grantLost
	}
	return restricted
}

// rankModel ranks a value that names a model: by itself, since another layer may be
// what selects it, and by the model that results.
func (c *comparison) rankModel(s setting) ranking {
	if cmp.Or(c.after.Lookup("disableAutoMode"), c.after.Lookup("permissions", "disableAutoMode")) != nil {
		return harmless
	}
	for _, names := range [][2]*settings.Value{{c.before.Effort.ModelFrom, c.after.Effort.ModelFrom}, {s.before, s.after}} {
		was, is := modelNamed(names[0]), modelNamed(names[1])
		switch {
		case names[0].Str() == names[1].Str(), was != nil && !was.LacksAutoMode, is != nil && is.LacksAutoMode:
		case was == nil || is == nil:
			return unranked.because(", which may make auto mode available")
		default:
			return granted.because(", which makes auto mode available")
		}
	}
	return harmless
}

func modelNamed(name *settings.Value) *schema.Model {
	if name.Str() == "default" {
		return schema.LookupModel("")
	}
	return schema.LookupModel(name.Str())
}
