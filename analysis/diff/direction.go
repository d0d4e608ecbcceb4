package diff

import (
	"cmp"
	"fmt"
	"slices"

	"settings-ls/analysis/settings"
	"settings-ls/schema"
)

// A ranking is what a change of value amounts to, whatever the layers that are not compared say.
type ranking struct {
	direction Direction
	unproven  bool
	loss      Loss
	// why ends the message, where the values do not speak for themselves.
	why string
}

var (
	harmless       = ranking{direction: Neutral}
	unranked       = ranking{direction: Looser, unproven: true}
	granted        = ranking{direction: Looser}
	restricted     = ranking{direction: Tighter}
	protectionLost = ranking{direction: Looser, loss: LostProtection}
	grantLost      = ranking{direction: Tighter, loss: LostGrant}
)

func (r ranking) because(why string) ranking {
	r.why = why
	return r
}

func (r ranking) change(kind string, cause *settings.Value, removed bool) Change {
	return Change{Direction: r.direction, Unproven: r.unproven, Loss: r.loss, Kind: kind, Span: cause.Node.Span, Removed: removed}
}

// rankEntry ranks an entry that a list gains or loses.
func rankEntry(kind schema.SaferKind, removed bool) ranking {
	grants := kind == schema.Fewer || kind == schema.Allowlist
	switch {
	case kind == schema.Any:
		return harmless
	case kind == schema.More && removed:
		return protectionLost
	case kind == schema.More:
		return restricted
	case grants && removed:
		return grantLost
	case grants:
		return granted
	}
	return unranked
}

// rank ranks the change of a whole value.
func (c *comparison) rank(s setting) ranking {
	switch kind := s.safer.Kind; {
	case kind == schema.Any, s.restatesDefault(), s.after == nil && c.isSuperseded(s.key):
		return harmless
	case kind == schema.InOrder:
		return s.rankInOrder()
	case kind == schema.AnyModel:
		return c.rankModel(s)
	case kind == schema.Absent && s.after == nil:
		return grantLost
	case kind == schema.Allowlist && s.after == nil:
		return protectionLost
	case kind == schema.Allowlist && s.before == nil:
		if len(s.key.Layers) == 1 || canonical(s.after) == "[]" {
			return restricted
		}
		return unranked.because(", which may widen what another file allows")
	}
	return unranked
}

func (s setting) rankInOrder() ranking {
	place := func(v *settings.Value) int {
		if v == nil {
			return -1
		}
		return slices.Index(s.safer.Order, v.Text)
	}
	was, is, unset := place(s.before), place(s.after), slices.Index(s.safer.Order, s.defaultText())
	switch {
	case s.before != nil && was < 0, s.after != nil && is < 0:
		return unranked
	case s.before == nil && is == 0:
		return restricted
	case s.before == nil && is <= unset && s.overrides(s.after):
		return granted.because(", which overrides a stricter value in a lower file")
	case s.before == nil && is < unset:
		return restricted
	case s.before == nil:
		return granted
	case s.after == nil && (was == 0 || was < len(s.safer.Order)-1), is > was:
		return protectionLost
	case s.after == nil && was == unset:
		return harmless
	}
	return grantLost
}

// restatesDefault reports whether the value that comes or goes does what its absence does.
func (s setting) restatesDefault() bool {
	v := cmp.Or(s.before, s.after)
	if s.key == nil || s.before != nil && s.after != nil || v.Text == "" || v.Text != s.defaultText() {
		return false
	}
	return !s.overrides(v) && (s.key.Strictest == nil || !slices.Contains(s.key.Strictest.Order, v.Text))
}

// defaultText returns the value that applies if no layer has one, or "" if that is not known.
func (s setting) defaultText() string {
	strictest, isGrant := s.key.Strictest, slices.Index(s.safer.Order, "false") == 0
	switch {
	case s.key.Default != nil:
		return fmt.Sprint(s.key.Default)
	case slices.Contains(s.key.Types, "boolean") && !isGrant:
		return "false"
	case isGrant && strictest != nil && strictest.From == nil && strictest.Over == nil: // only false does anything
		return "true"
	}
	return ""
}

// overrides reports whether v would beat a stricter value in some lower layer.
func (s setting) overrides(v *settings.Value) bool {
	layer, strictest := v.Document.Layer, s.key.Strictest
	return v.Document.Kind == settings.SettingsKind && slices.ContainsFunc(s.key.Layers, func(lower schema.Layer) bool {
		return lower < layer && (strictest == nil || !strictest.Applies(lower, layer))
	})
}

// isSuperseded reports whether the key that replaces a deprecated one now has its safest value.
func (c *comparison) isSuperseded(key *schema.Key) bool {
	if key == nil || key.Replacement == "" || c.after.Lookup(key.Replacement) == nil {
		return false
	}
	return slices.Index(c.after.Catalog.Lookup(key.Replacement).Safer.Order, c.after.Lookup(key.Replacement).Text) == 0
}
