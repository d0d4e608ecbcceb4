package diff

import (
	"slices"
	"strings"

	"settings-ls/analysis/permission"
	"settings-ls/analysis/settings"
	"settings-ls/analysis/source"
)

// A Bar is what an edit to settings must clear.
type Bar uint8

// The bars, lowest first.
const (
	// KeepsProtections lets an edit grant more, but not take a protection away or widen a path.
	KeepsProtections Bar = iota
	// Safe lets an edit add protections, but neither loosen nor lose anything, whatever the files out of sight hold.
	Safe
	// Same lets an edit change nothing in effect.
	Same
)

// Weigh compares the snapshots around an edit. It returns the changes that fall
// short of the bar, and whether any of the others is looser.
func Weigh(before, after *settings.Snapshot, bar Bar) (objections []Change, loosens bool) {
	c := newComparison(before, after)
	c.all()
	c.userHooksIntoProjects()
	switch bar {
	case KeepsProtections:
		c.overreach()
	case Safe:
		c.unseenRanks()
		c.overriddenGrants()
	}
	for _, change := range c.changes {
		if bar == Same || change.Loss == LostProtection || bar == Safe && (change.Direction == Looser || change.Loss != NoLoss) {
			objections = append(objections, change)
		} else {
			loosens = loosens || change.Direction == Looser
		}
	}
	return objections, loosens
}

// unseenRanks objects to rules that matter only beside another file's, since an
// ask rule that spells out a command beats every deny rule but one that does so too.
func (c *comparison) unseenRanks() {
	for _, rule := range c.added {
		if rule.List == permission.Ask && rule.SpellsOut() {
			c.add(Change{Kind: "rule", Unproven: true, Span: rule.Span}, "added ask rule %s may come before another file's deny rule", c.mask(rule.Text))
		}
	}
	for _, rule := range c.removed {
		if rule.List == permission.Deny && rule.SpellsOut() {
			c.add(Change{Kind: "rule", Unproven: true, Span: rule.Span, Removed: true}, "removed deny rule %s may yield to another file's ask rule", c.mask(rule.Text))
		}
	}
}

// overriddenGrants objects to a new restriction that leaves an allow rule nothing: only their author knows which is right.
func (c *comparison) overriddenGrants() {
	restrictions := slices.DeleteFunc(slices.Clone(c.added), func(rule *permission.Rule) bool { return rule.List == permission.Allow })
	if len(restrictions) == 0 {
		return
	}
	overriding := c.after.Policy().With(restrictions, permission.ModeDefault)
	for _, grant := range c.after.Policy().Rules {
		if grant.List != permission.Allow {
			continue
		}
		for by := range overriding.Coverers(grant) {
			c.add(Change{Kind: "rule", Direction: Tighter, Span: by.Span, Loss: LostGrant}, "%s overrides %s", c.mask(by.Text), c.mask(grant.Text))
		}
	}
}

// overreach objects to a grant that nobody wrote: a wider path in the place of one that worked.
func (c *comparison) overreach() {
	looser := map[source.Span]bool{}
	for _, change := range c.changes {
		looser[change.Span] = looser[change.Span] || change.Direction == Looser
	}
	grants := slices.DeleteFunc(slices.Clone(c.added), func(rule *permission.Rule) bool { return rule.List != permission.Allow || !looser[rule.Span] })
	granted := c.after.Policy().With(grants, permission.ModeDefault)
	for _, old := range c.removed {
		if len(grants) == 0 || old.List != permission.Allow || old.Doubtful() || old.Tool != "Read" && old.Tool != "Edit" {
			continue
		}
		for _, example := range c.before.Policy().Examples(old) {
			for _, wider := range slices.DeleteFunc(granted.Matching(example), func(rule *permission.Rule) bool { return rule.Tool != old.Tool }) {
				c.add(Change{Kind: "rule", Span: wider.Span, Loss: LostProtection}, "%s reaches further than %s", c.mask(wider.Text), c.mask(old.Text))
			}
		}
	}
}

// userHooksIntoProjects objects to a file that serves every project gaining a use of the
// project's folder: any repository that is opened could then supply the script.
func (c *comparison) userHooksIntoProjects() {
	for _, d := range c.after.Documents {
		if old := c.before.Document(d.Path); d.Layer == settings.User && d != old && projectUses(d) > projectUses(old) {
			c.add(Change{Kind: "hook", Span: d.File.Span(0, 0), Loss: LostProtection}, "the user file would run a script from every project")
		}
	}
}

func projectUses(d *settings.Document) (uses int) {
	if d == nil {
		return 0
	}
	for _, command := range d.Commands() {
		for _, script := range command.Scripts {
			if script.Variable == "" && !script.Moved && strings.IndexAny(script.Text, `/\~`) != 0 && !strings.Contains(script.Text, ":") {
				uses++
			}
		}
	}
	return uses + strings.Count(d.File.Text, settings.ProjectDirVariable)
}
