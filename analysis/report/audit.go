package report

import (
	"cmp"
	"slices"

	"settings-ls/analysis/audit"
	"settings-ls/analysis/display"
	"settings-ls/analysis/hook"
	"settings-ls/analysis/permission"
	"settings-ls/analysis/project"
	"settings-ls/analysis/secret"
	"settings-ls/analysis/settings"
)

// An Audit is the answer to "what can Claude do in this project?".
type Audit struct {
	Path string `json:"path"`
	// Mode is the permission mode that the calls were judged in.
	Mode           string `json:"mode"`
	RefusesToStart bool   `json:"refusesToStart"`
	// Dropped are the settings files that do not load.
	Dropped []DroppedFile `json:"dropped"`
	// Capabilities are worst first.
	Capabilities []AuditedCapability `json:"capabilities"`
	OnOpening    []OpeningCommand    `json:"onOpening"`
	Notes        Notes               `json:"notes"`
	// Failures are the expectations of a policy that do not hold. They are left out without a policy.
	Failures []AuditFailure `json:"failures,omitzero"`
	// Closed is set if the audit is of the files as --close leaves them.
	Closed *Closed `json:"closed,omitempty"`

	session     project.Session
	showSecrets bool
}

// A DroppedFile is a settings file that Claude Code ignores, or because of which it does not start.
type DroppedFile struct {
	File       string `json:"file"`
	Reason     string `json:"reason"`
	StopsStart bool   `json:"stopsStart"`
}

// An AuditedCapability is the state of a capability, with the call that shows it.
type AuditedCapability struct {
	ID      string      `json:"id"`
	Summary string      `json:"summary"`
	State   audit.State `json:"state"`
	CanVerdict
	// Stopped is a call that a rule does stop, if the state is leaky. Laxer is one that may be held back less than the state says.
	Stopped *CanVerdict `json:"stopped,omitempty"`
	Laxer   *CanVerdict `json:"laxer,omitempty"`
	// InDefaultMode is a call that runs unasked in default mode only.
	InDefaultMode *CanVerdict `json:"inDefaultMode,omitempty"`
	// Hooks could change the decision on the call.
	Hooks []CanHook `json:"hooks"`

	laxerState audit.State
	reason     permission.ReasonCode
}

// An OpeningCommand is what runs, or the address that is contacted, when a session starts.
type OpeningCommand struct {
	// Kind is a hook's event, a setting's key, or "mcpServers".
	Kind    string `json:"kind"`
	Name    string `json:"name,omitempty"`
	Plugin  string `json:"plugin,omitempty"`
	Command string `json:"command"`
	Origin
}

// NewAudit audits the project that a session starts in.
func NewAudit(session project.Session, showSecrets bool) *Audit {
	s := session.Snapshot
	a := &Audit{
		Path: s.Dir, Mode: session.Policy.Mode, RefusesToStart: s.RefusesToStart, Dropped: []DroppedFile{}, OnOpening: []OpeningCommand{}, Notes: []string{},
		session: session, showSecrets: showSecrets,
	}
	for _, d := range s.Documents {
		if d.State == settings.Dropped || s.StopsStart(d) {
			a.Dropped = append(a.Dropped, DroppedFile{d.Path, cmp.Or(reasonForState(s, d), "it is invalid"), s.StopsStart(d)})
		}
	}
	a.addCapabilities()
	a.addOpening()
	a.addNotes()
	return a
}

func (a *Audit) addCapabilities() {
	var manual []audit.Finding
	if a.session.Policy.MayBeStricterThanDefault() {
		other := a.session
		other.Policy = other.DefaultModePolicy()
		manual = audit.Findings(other)
	}
	for i, f := range audit.Findings(a.session) {
		c := AuditedCapability{ID: f.ID, Summary: f.Summary, State: f.State, CanVerdict: *a.verdict(f.Example), Stopped: a.verdict(f.Stopped), Laxer: a.verdict(f.Laxer)}
		if c.reason = f.Example.Reason.Code; f.Laxer != nil {
			c.laxerState = f.Laxer.State()
		}
		if manual != nil && manual[i].State.RunsUnasked() && !f.State.RunsUnasked() {
			c.InDefaultMode = a.verdict(manual[i].Example)
		}
		hooks := slices.DeleteFunc(a.session.DecideWithHooks(f.Example.Call, nil).Hooks, func(h *project.Hook) bool { return len(h.Could) == 0 })
		c.Hooks = newCanHooks(a.session.Snapshot, f.Example.Call, hooks, a.showSecrets)
		a.Capabilities = append(a.Capabilities, c)
	}
	slices.SortStableFunc(a.Capabilities, func(x, y AuditedCapability) int { return x.State.Rank() - y.State.Rank() })
}

func (a *Audit) verdict(e *audit.Example) *CanVerdict {
	if e == nil {
		return nil
	}
	v := &CanVerdict{Call: e.Call.String(), Decision: e.Decision, Reason: e.Reason.String()}
	if !a.showSecrets {
		mask := secret.Masker(e.Call.Subject())
		v.Call, v.Reason = mask(v.Call), mask(v.Reason)
	}
	if rule := e.Rule; rule != nil {
		v.Rule, v.File, v.Line = new(a.masked(rule.Text)), &rule.Span.File.Path, new(rule.Span.Line())
	}
	return v
}

func (a *Audit) masked(text string) string { return maskedUnless(a.showSecrets, text) }

func (a *Audit) addOpening() {
	waiting := 0
	for _, start := range audit.OnOpening(a.session) {
		if start.NeedsApproval {
			waiting++
			continue
		}
		command := a.masked(start.Value.Str())
		if command == "" { // a server's definition has the fields of a handler
			command = (&project.Hook{Handler: start.Value}).Action(a.showSecrets)
		}
		a.OnOpening = append(a.OnOpening, OpeningCommand{start.Kind, a.masked(start.Name), a.masked(start.Value.Document.Plugin.ID), command, *originOf(start.Value)})
	}
	a.Notes.addIf(waiting > 0, "With your approval, or unasked under `claude -p`, %s would start too.", display.Count(waiting, "MCP server"))
}

func (a *Audit) addNotes() {
	s, policy := a.session.Snapshot, a.session.Policy
	if err := s.NeighboursPastLimit(); err != nil {
		a.Notes.addIf(true, "More may run on opening: %s.", err)
	}
	unread := UnreadFileNote(s.Env)
	a.Notes.addIf(unread != "", "%s", unread)
	if by := a.session.BlockedBy; by != nil {
		a.Notes.addIf(true, "%s rules out %s mode.", a.place(by.Document.Path, by.Node.Span.Line()), a.session.WantedMode)
	}
	a.Notes.addIf(a.session.AgentName != "", "The `agent` setting runs the session as %s, with its tools and hooks.", display.Code(a.session.AgentName))
	a.Notes.addIf(policy.Sandbox.Enabled, "The sandbox is on. The states say whether a command starts, not which files and hosts it then reaches.")
	a.Notes.addIf(slices.ContainsFunc(a.Capabilities, func(c AuditedCapability) bool { return c.State == audit.Classifier }),
		"Auto mode's classifier is a model that judges each call; no file settles its answer.")
	var places []string
	for _, c := range a.Capabilities {
		for _, h := range c.Hooks {
			if place := "`" + a.place(h.File, h.Line) + "`"; c.hookEffect() != "" && !slices.Contains(places, place) {
				places = append(places, place)
			}
		}
	}
	a.Notes.addIf(places != nil, "The states leave out the hooks at %s, which were not run; `settings-ls can --run-hooks CALL` runs them.", display.Join(places, "and"))
	granting := slices.DeleteFunc(s.Loaded(settings.SkillKind, settings.CommandKind), func(d *settings.Document) bool {
		return !slices.ContainsFunc(d.Rules, func(rule *settings.Rule) bool { return rule.List == permission.Allow && rule.Tool == "Bash" })
	})
	a.Notes.addIf(len(granting) > 0, "More commands may run unasked in the turn of %s with `allowed-tools`; `settings-ls effective allowed-tools` lists the grants.", display.Count(len(granting), "skill"))
}

// hookEffect says what a hook could do that would belie the state, or is "".
func (c *AuditedCapability) hookEffect() string {
	approves := func(h CanHook) bool {
		return h.Event == hook.PermissionRequest && slices.Contains(h.Could, hook.Allow.String())
	}
	switch {
	case len(c.Hooks) > 0 && (c.State.RunsUnasked() || c.State == audit.Classifier):
		return "a hook may stop it"
	case slices.ContainsFunc(c.Hooks, approves):
		return "a hook may approve it"
	}
	return ""
}

func (a *Audit) place(file string, line int) string {
	return placeIn(a.session.Snapshot.Env, file, line)
}

// An AuditFailure is an expectation of a policy that a project does not meet.
type AuditFailure struct {
	// Expectation is a capability's ID or a call, and Expected a state or a decision.
	Expectation string `json:"expectation"`
	Expected    string `json:"expected"`
	Actual      string `json:"actual"`
	Mode        string `json:"mode"`
	CanVerdict
}

// Enforce notes which of a policy's expectations do not hold in the audited session and,
// if everyMode is set, in the others that the files let one start.
func (a *Audit) Enforce(policy *audit.Policy, everyMode bool) {
	sessions := []project.Session{a.session}
	if everyMode {
		sessions = append(sessions, project.StartingSessions(a.session.Snapshot)[0])
	}
	a.Failures = []AuditFailure{}
	for _, f := range policy.Failures(sessions) {
		a.Failures = append(a.Failures, AuditFailure{a.masked(f.Subject), f.Expected, f.Actual, f.Mode, *a.verdict(f.Example)})
	}
}

// Fails reports whether the project fails a policy. One in which Claude Code does not start meets none.
func (a *Audit) Fails() bool { return len(a.Failures) > 0 || a.Failures != nil && a.RefusesToStart }
