package audit

import (
	"errors"
	"fmt"
	"slices"

	"settings-ls/analysis"
	"settings-ls/analysis/diff"
	"settings-ls/analysis/display"
	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/lint"
	"settings-ls/analysis/permission"
	"settings-ls/analysis/project"
	"settings-ls/analysis/settings"
	"settings-ls/analysis/source"
	"settings-ls/analysis/target"
	"settings-ls/analysis/vfs"
)

// A Closing is the changes to a project's files that close some capabilities, made in memory.
type Closing struct {
	// Changes are in the order in which they were made.
	Changes []Change
	// Workspace reads the changed files, and Session starts with them.
	Workspace *analysis.Workspace
	Session   project.Session

	start func(*settings.Snapshot) project.Session
	files *vfs.Memory
	// shared is the path of the project file.
	shared string
	// twinsOn are the systems in use on which Claude has PowerShell.
	twinsOn []target.OS
}

// A Change is a restriction that is added, or an allow rule that is removed.
type Change struct {
	Path string
	List permission.List
	Rule string
}

// Close adds rules to the project file. It removes the allow rules of that file and the
// local one that the rules leave nothing, or that grant only the capability. It loosens nothing.
func Close(w *analysis.Workspace, start func(*settings.Snapshot) project.Session, capabilities []*Capability) (*Closing, error) {
	before := w.Snapshot()
	shared, err := projectFile(before)
	if err != nil {
		return nil, err
	}
	_, systems := w.Config().Targets()
	twinsOn := slices.DeleteFunc(append(systems, before.OS), func(os target.OS) bool {
		has, _ := before.HasPowerShell(os)
		return !has
	})
	var looser diff.Change
	for _, mayAsk := range []bool{true, false} { // a new ask rule can beat an older deny rule
		files := vfs.Overlay(w.Env.FS)
		c := &Closing{Workspace: w.With(files), Session: start(before), start: start, files: files, shared: shared, twinsOn: twinsOn}
		for _, capability := range capabilities {
			if err := c.close(capability, mayAsk); err != nil {
				return nil, err
			}
		}
		after := c.Session.Snapshot
		changes := slices.Concat(diff.Compare(before, after, false), diff.CompareLayers(before, after, false))
		i := slices.IndexFunc(changes, func(change diff.Change) bool { return change.Direction == diff.Looser })
		if i < 0 {
			return c, nil
		}
		looser = changes[i]
	}
	return nil, fmt.Errorf("the rules would loosen something: %s", looser.Describe(display.Code))
}

// projectFile returns the path of the file that takes the rules, if they would count there.
func projectFile(s *settings.Snapshot) (string, error) {
	i := slices.IndexFunc(s.Candidates(), func(c settings.Candidate) bool { return c.Layer == settings.Project })
	if i < 0 || s.Dir == s.Home {
		return "", errors.New("the home folder is no project, and the user file is left to you")
	}
	path := s.Candidates()[i].Path
	switch d := s.Document(path); {
	case d != nil && d.Layer != settings.Project:
		return "", fmt.Errorf("%s is also the %s file", display.ShortPath(s.Dir, s.Home, path), d.Layer)
	case d != nil && (d.State != settings.Loaded || len(d.Tree.Faults) > 0):
		return "", fmt.Errorf("Claude Code does not load %s; repair it first, as `settings-ls check` says", display.ShortPath(s.Dir, s.Home, path)) //nolint:staticcheck // a name
	case s.Lookup("allowManagedPermissionRulesOnly").IsTrue():
		return "", errors.New("only the managed policy's rules count here, so they must go there")
	}
	return path, nil
}

func (c *Closing) close(capability *Capability, mayAsk bool) error {
	before := c.Session.Policy
	c.remove(capability.ownGrants(c.Session))
	added := map[string]bool{}
	rules := capability.missingRules(c.Session, mayAsk, c.twinsOn)
	for ; len(rules) > 0; rules = c.twinsOf(rules, added) {
		for _, rule := range rules {
			if err := c.add(rule); err != nil {
				return err
			}
			added[rule.text] = true
		}
	}
	policy := c.Session.Policy
	fresh := policy.With(slices.DeleteFunc(slices.Clone(policy.Rules), func(rule *permission.Rule) bool {
		return rule.List == permission.Allow || rule.Span.File.Path != c.shared || !added[rule.Text] && !rule.Exception
	}), permission.ModeDefault)
	c.remove(slices.DeleteFunc(slices.Clone(policy.Rules), func(rule *permission.Rule) bool { return rule.List != permission.Allow || !overrides(fresh, rule) }))
	c.remove(awakened(before, c.Session.Policy))
	return nil
}

// awakened returns the allow rules for several commands at once that lost to an ask rule before, and would now beat it.
func awakened(before, after *permission.Policy) []*permission.Rule {
	before, after = before.InMode(permission.ModeDefault), after.InMode(permission.ModeDefault)
	return slices.DeleteFunc(slices.Clone(after.Rules), func(rule *permission.Rule) bool {
		call, ok := rule.Outvotes()
		return !ok || before.Decide(call).Decision == permission.Allowed || after.Decide(call).Decision != permission.Allowed
	})
}

// twinsOf returns the rules without which the other shell would get round these on this system.
func (c *Closing) twinsOf(rules []closer, added map[string]bool) (twins []closer) {
	if !slices.Contains(c.twinsOn, c.Session.Policy.OS) {
		return nil
	}
	for _, rule := range rules {
		for _, twin := range c.Session.Policy.MissingTwins(&permission.Rule{Pattern: permission.Parse(rule.text, rule.list), List: rule.list}) {
			if !added[twin.Rule] {
				twins, added[twin.Rule] = append(twins, closer{list: rule.list, text: twin.Rule}), true
			}
		}
	}
	return twins
}

func (c *Closing) add(rule closer) error {
	text, encoding := "{}\n", source.Encoding(0)
	if d := c.Session.Snapshot.Document(c.shared); d != nil {
		if encoding = d.Encoding; d.Root() != nil {
			text = d.File.Text
		}
	}
	root, path := jsonc.Parse(source.NewFile(c.shared, text)).Root, []string{"permissions", rule.list.String()}
	var entries []string
	for _, text := range append([]string{rule.text}, rule.exceptions...) {
		entries, c.Changes = append(entries, jsonc.Quote(text)), append(c.Changes, Change{c.shared, rule.list, text})
	}
	edits := jsonc.Append(root, path, entries...)
	if present := root.Get(path...).Elements(); rule.exceptions != nil && len(present) > 0 {
		edits = jsonc.InsertBefore(present[0], entries...) // an exception reaches every rule above it
	}
	if edits == nil {
		return fmt.Errorf("permissions.%s is not a list; repair it first, as `settings-ls check` says", rule.list)
	}
	c.write(c.shared, encoding, source.Apply(text, edits))
	return nil
}

// remove takes allow rules out of the files in the project's own folder.
func (c *Closing) remove(grants []*permission.Rule) {
	goes := map[*permission.Rule]bool{}
	for _, rule := range grants {
		goes[rule] = true
	}
	for _, d := range c.Session.Snapshot.Documents {
		if !d.Layer.InRepository() || target.Disk.Dir(d.Path) != target.Disk.Dir(c.shared) {
			continue
		}
		var nodes []*jsonc.Node
		for _, rule := range d.Rules {
			if goes[&rule.Rule] {
				nodes, c.Changes = append(nodes, rule.Node), append(c.Changes, Change{d.Path, rule.List, rule.Text})
			}
		}
		if nodes != nil {
			c.write(d.Path, d.Encoding, source.Apply(d.File.Text, jsonc.RemoveElements(nodes)))
		}
	}
}

func (c *Closing) write(path string, encoding source.Encoding, text string) {
	c.files.WriteFile(path, encoding.Encode(text), 0o644)
	c.Session = c.start(c.Workspace.Snapshot())
}

// Paths returns those of the changed files. The project file is first, so that a failure after it leaves the rules in force.
func (c *Closing) Paths() (paths []string) {
	for _, d := range c.Session.Snapshot.Documents {
		if slices.ContainsFunc(c.Changes, func(change Change) bool { return change.Path == d.Path }) {
			paths = append(paths, d.Path)
		}
	}
	return paths
}

// NewFindings returns the errors and warnings that the changes bring about in the files of w, such as a broken expectation.
func (c *Closing) NewFindings(w *analysis.Workspace) (found []lint.Diagnostic) {
	if len(c.Changes) == 0 {
		return nil
	}
	baseline := c.Workspace.BaselineOf(w.Env.FS)
	for _, view := range c.Workspace.Views() {
		found = append(found, baseline.SeriousNews(view)...)
	}
	return found
}
