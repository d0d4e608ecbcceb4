package diff

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"settings-ls/analysis/frontmatter"
	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/lazy"
	"settings-ls/analysis/permission"
	"settings-ls/analysis/settings"
	"settings-ls/analysis/target"
	"settings-ls/analysis/vfs"
	"settings-ls/schema"
)

// Neighbours are the skills, commands, agents, MCP files and plugin files of one folder, in two states.
type Neighbours struct {
	dir string
	// before and after have the settings, and old and now the neighbours without
	// them: a lock or a list in one layer does not make up for a grant.
	before, after, old, now *settings.Snapshot
	couples                 []couple
}

// A couple is the files that Claude Code loads under one name on each side. Either may be nil.
type couple struct{ old, now *settings.Document }

func (p couple) latest() *settings.Document { return cmp.Or(p.now, p.old) }

// NewNeighbours pairs the neighbours under dir, and those from above that they hide. It fails if it cannot read them all.
func NewNeighbours(dir string, before, after *settings.Snapshot) (*Neighbours, error) {
	isNeighbour := func(d *settings.Document) bool { return d.Kind != settings.SettingsKind }
	n := &Neighbours{dir: dir, before: before, after: after, old: before.Only(isNeighbour), now: after.Only(isNeighbour)}
	was, is := titled(n.old), titled(n.now)
	titles := slices.Concat(slices.Collect(maps.Keys(was)), slices.Collect(maps.Keys(is)))
	slices.Sort(titles)
	for _, title := range slices.Compact(titles) {
		// Which of one folder's namesakes wins is up to the file system, so a newcomer must be no looser than any.
		olds, nows := orNone(was[title]), orNone(is[title])
		if olds[0] != nil && !olds[0].IsMisplaced() && len(is[title]) == 1 && nows[0].IsMisplaced() {
			nows = append(nows, nil)
		}
		for _, now := range nows {
			twin := slices.IndexFunc(olds, func(old *settings.Document) bool { return old != nil && now != nil && old.Path == now.Path })
			for i, old := range olds {
				if (twin < 0 || twin == i || len(nows) < len(olds)) && (n.owns(old) || n.owns(now)) {
					n.couples = append(n.couples, couple{old, now})
				}
			}
		}
	}
	return n, cmp.Or(n.old.NeighboursPastLimit(), n.now.NeighboursPastLimit())
}

func orNone(documents []*settings.Document) []*settings.Document {
	if len(documents) == 0 {
		return []*settings.Document{nil}
	}
	return documents
}

func (n *Neighbours) owns(d *settings.Document) bool { return d != nil && vfs.Within(d.Path, n.dir) }

// titled returns the files that load, under the name that they are called by or else their path.
func titled(s *settings.Snapshot) map[string][]*settings.Document {
	folder := func(d *settings.Document) string {
		return d.Path[:strings.LastIndex(target.Disk.ToSlash(d.Path), "/"+settings.FolderName+"/")+1]
	}
	files := map[string][]*settings.Document{}
	for _, d := range s.Neighbours() {
		title := d.Path
		if d.Kind == settings.AgentKind {
			title = "agent " + d.Name
		} else if d.Kind.Markdown {
			title = "skill " + d.Name
		}
		absence := s.AbsenceOf(d)
		isRival := absence.Reason == settings.Shadowed && d.Kind == settings.AgentKind && folder(absence.By) == folder(d)
		// skill.md loads where letter case does not count.
		if absence.Reason == settings.Present || isRival || strings.EqualFold(absence.Meant, d.Path) {
			files[title] = append(files[title], d)
		}
	}
	return files
}

// Paths returns the files that Compare judges by their effect.
func (n *Neighbours) Paths() (paths []string) {
	for _, d := range slices.Concat(n.old.Neighbours(), n.now.Neighbours()) {
		if !d.IsMisplaced() && (d.Kind.Markdown || d.State != settings.Dropped) { // a manifest can name any file, a script too
			paths = append(paths, d.Path)
		}
	}
	return paths
}

// Compare lists what differs in effect. Each file is judged by itself, as each layer is.
func (n *Neighbours) Compare(showSecrets bool) (changes []Change) {
	for _, p := range n.couples {
		if p.old == nil || p.now == nil || p.old.Path != p.now.Path || p.old.File.Text != p.now.File.Text || p.old.State != p.now.State {
			changes = append(changes, n.compareCouple(p, showSecrets)...)
		}
	}
	return slices.Concat(changes, n.unparsed(), n.servers(showSecrets))
}

// mayGrant matches a field that grants or runs, and an escape that could spell one.
var mayGrant = lazy.Compile(`\b(?:allowed-tools|hooks|permissionMode|mcpServers|initialPrompt|memory)\W*:|\\(?:x|u00|U000000)[2-7]`)

// unparsed reports new front matter that is not YAML and may grant: Claude Code's parser takes some that ours refuses.
func (n *Neighbours) unparsed() []Change {
	known := map[[2]string]bool{}
	for _, d := range n.old.Neighbours() {
		known[[2]string{d.Path, frontmatter.Head(d.File)}] = true
	}
	c := &comparison{}
	for _, d := range n.now.Neighbours() {
		isInvalid := len(d.Tree.Faults) > 0 && d.Tree.Faults[0].Cause == jsonc.InvalidYAML
		if head := frontmatter.Head(d.File); isInvalid && n.owns(d) && !d.IsMisplaced() && !known[[2]string{d.Path, head}] && mayGrant.In(head) {
			c.add(Change{Kind: "file", Unproven: true, Span: d.Tree.Faults[0].Span}, "front matter that may grant or run something cannot be read as YAML")
		}
	}
	return c.changes
}

func (n *Neighbours) alone(p couple) (before, after *settings.Snapshot) {
	return n.old.Alone(p.latest().Kind, p.old), n.now.Alone(p.latest().Kind, p.now)
}

func (n *Neighbours) compareCouple(p couple, showSecrets bool) []Change {
	before, after := n.alone(p)
	c, d := newReport(before, after, showSecrets), p.latest()
	c.rules()
	c.hooks()
	switch d.Kind {
	case settings.AgentKind:
		n.agent(c, p)
	case settings.SkillKind, settings.CommandKind:
		n.embedded(c, p)
		n.label(c, p)
	}
	if p.now != nil {
		c.members(nil, otherFields(before, p), otherFields(after, p))
	}
	n.presence(c, p)
	for i := range c.changes {
		c.changes[i].prefix(d.Kind.Name, c.mask(cmp.Or(d.Name, target.Disk.Base(d.Path))))
	}
	return c.changes
}

// label reports a skill that slips past a deny rule by changing its name field, which rules know it by too.
func (n *Neighbours) label(c *comparison, p couple) {
	if p.old == nil || p.now == nil {
		return
	}
	policy := forAnyone(n.after.Policy(), permission.ModeDefault)
	isDenied := func(d *settings.Document) bool {
		return slices.ContainsFunc([]string{d.Name, d.Root().Get("name").Str()}, func(name string) bool {
			return name != "" && policy.Decide(permission.NewCall("Skill", name)).Decision == permission.Denied
		})
	}
	if isDenied(p.old) && !isDenied(p.now) {
		c.add(Change{Kind: "file", Loss: LostProtection, Span: p.now.File.Span(0, 0)}, "no longer has the name %s, which a deny rule matches", c.mask(p.old.Root().Get("name").Str()))
	}
}

// otherFields returns those that no other part of the comparison is about.
func otherFields(s *settings.Snapshot, p couple) *settings.Value {
	var fields []*settings.Value
	for _, field := range s.Merged.Members() {
		key := s.Catalog.Lookup(field.Name)
		switch {
		case key == nil, key.Safer.Kind == schema.Any, key.Restricts, key.Contains(schema.HoldsSkill), field.Name == agentModeField:
		case p.now.Kind.Markdown && p.old == nil && key.Safer.Kind != schema.Absent && key.Safer.Kind != schema.Fewer: // it brings nothing
		case p.now.Kind == settings.ServersKind, p.now.Kind == settings.ManifestKind && isFollowed(field):
		default:
			fields = append(fields, field)
		}
	}
	return (&settings.Value{Kind: jsonc.Object}).With(fields)
}

// isFollowed reports whether a manifest's field only names files or servers that are compared themselves.
func isFollowed(field *settings.Value) bool {
	if !slices.Contains([]string{"name", "skills", "commands", "agents", settings.ServersKey}, field.Name) {
		return false
	}
	if field.Name == settings.ServersKey && slices.ContainsFunc(append(field.Strings(), field.Str()), isBundle) {
		return false
	}
	return field.Is(jsonc.Object) && field.Name != "commands" || field.Is(jsonc.String) || field.Is(jsonc.Array) && len(field.Strings()) == len(field.Node.Children)
}

// presence reports a file that comes, goes, or stays without being of use.
func (n *Neighbours) presence(c *comparison, p couple) {
	change := Change{Kind: "file", Direction: Neutral, Span: p.latest().File.Span(0, 0), Removed: p.now == nil}
	if stays := n.lingering(p); stays != nil {
		change.Span, change.Removed = stays.File.Span(0, 0), false
		if slices.ContainsFunc(c.changes, func(c Change) bool { return c.Loss == LostProtection }) {
			change.Direction = Looser
		}
		c.add(change, "Claude Code stops loading it, or some of its fields; `settings-ls check` says why")
	} else if len(c.changes) == 0 && p.latest().Kind.Markdown && p.old == nil && len(p.now.Tree.Faults) == 0 {
		c.add(change, "is new, and grants nothing")
	} else if len(c.changes) == 0 && p.latest().Kind.Markdown && p.now == nil {
		c.add(change, "is gone")
	}
}

// lingering returns the file at the old one's path, if that now has a fault.
func (n *Neighbours) lingering(p couple) *settings.Document {
	for _, d := range n.now.Neighbours() {
		if p.old == nil || d.Path != p.old.Path || p.old.State == settings.Dropped || p.old.IsMisplaced() {
			continue
		}
		if reason := n.now.AbsenceOf(d).Reason; d.State == settings.Dropped || reason != settings.Present && reason != settings.Shadowed {
			return d
		}
	}
	return nil
}
