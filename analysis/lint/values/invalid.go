package values

import (
	"slices"
	"strings"

	"settings-ls/analysis/display"
	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/lint"
	"settings-ls/analysis/settings"
	"settings-ls/analysis/source"
	"settings-ls/schema"
)

var invalidValue = &lint.Check{
	ID:       "invalid-value",
	Severity: lint.Error,
	Kinds:    settings.AllKinds,
	Summary:  "A value of the wrong type or range makes Claude Code ignore the whole file.",
	Why: "Most keys are validated strictly, even those that do nothing in this file. One bad value switches off every deny rule and hook " +
		"beside it. In a managed file it costs only its own key, except that a bad list of sign-ins or providers stops Claude Code from starting.",
	Bad:  lint.Example{Project: `{ "permissions": { "deny": "Read(.env)" } }`},
	Good: lint.Example{Project: `{ "permissions": { "deny": ["Read(.env)"] } }`},
	Run:  reportFaults,
}

var skippedValue = &lint.Check{
	ID:       "skipped-value",
	Severity: lint.Warning,
	Kinds:    settings.AllKinds,
	Summary:  "Claude Code skips a value that it does not accept, and keeps the rest of the file.",
	Why: "Often it says nothing, and a lower file's value or the default applies. `null` clears nothing either: where it is accepted, it counts " +
		"as absent. The finding is an error if what is lost is a restriction, and an info for a word such as `none` in a skill or agent.",
	Bad:  lint.Example{User: `{ "editorMode": "vi" }`},
	Good: lint.Example{User: `{ "editorMode": "vim" }`},
	Run: func(p *lint.Pass) {
		reportFaults(p)
		if p.Document.Kind == settings.SettingsKind {
			reportNulls(p)
		}
	},
}

var replacedValue = &lint.Check{
	ID:       "replaced-value",
	Severity: lint.Warning,
	Summary:  "Claude Code uses another value in the place of one that it does not accept.",
	Why: "A managed lock or allowlist that cannot be read falls back to its strictest value, which can lock everyone out. Elsewhere a few " +
		"values are converted to what they evidently mean, which is only an info.",
	Bad:  lint.Example{Managed: `{ "availableModels": "sonnet" }`},
	Good: lint.Example{Managed: `{ "availableModels": ["sonnet"] }`},
	Run:  reportFaults,
}

// reportFaults reports those of the document's faults that belong to the running check.
func reportFaults(p *lint.Pass) {
	for i := range p.Document.Faults {
		fault := &p.Document.Faults[i]
		if faultCheckID(fault) != p.Check.ID || settings.IsComment(fault.Node.Name()) && p.Document.Kind == settings.ServersKind || !fault.Fatal() && p.Snapshot.StatusOf(fault.Node).Reason == settings.WrongLayer {
			continue
		}
		if fault.Problem == settings.WrongType && slices.ContainsFunc(p.Document.Faults, func(other settings.Fault) bool {
			return other.Node == fault.Node && other.Problem == settings.StrayHook
		}) {
			continue
		}
		consequence, severity := consequenceOf(p, fault)
		problem, remedy := describeFault(fault)
		d := lint.Diagnostic{Span: faultSpan(fault), Severity: severity, Consequence: problem + ": " + consequence, Remedy: remedy, Fixes: faultFixes(p, fault)}
		explainLaterValue(p, fault, &d)
		for _, grant := range fault.Withheld {
			d.Related = append(d.Related, lint.Related{Span: lint.Brief(grant), Message: "this is ignored too"})
		}
		p.Report(d)
	}
}

func faultCheckID(fault *settings.Fault) string {
	switch {
	case fault.Problem == settings.StrayHook || fault.Key != nil && topLevelName(fault.Key) == "hooks":
		return "invalid-hook"
	case fault.Fatal():
		return "invalid-value"
	case fault.Key.IsEntryOf(schema.HoldsVariables) && topLevelName(fault.Key) != "mcpServers":
		return "env-value"
	case fault.Becomes != nil:
		return "replaced-value"
	}
	return "skipped-value"
}

func topLevelName(key *schema.Key) string {
	for key.Parent != nil {
		key = key.Parent
	}
	return key.Name
}

func faultSpan(fault *settings.Fault) source.Span {
	n := fault.Node
	switch {
	case fault.Problem == settings.UnknownEvent:
		return n.Key.Span
	case fault.Problem == settings.MissingField && n.Get("url") != nil && n.Get("type") == nil && topLevelName(fault.Key) == "mcpServers":
		return n.Get("url").Key.Span
	case fault.Problem != settings.StrayHook || n.Key == nil:
		return lint.Brief(n)
	case n.Parent.Key != nil && n.Parent.Children[0] == n && n.Parent.Name() != "permissions":
		// The key that the event is parked under is as much to blame.
		return n.Span.File.Span(n.Parent.Key.Span.Start, n.Key.Span.End)
	}
	return n.Key.Span
}

// subject names a value in a message.
func subject(n *jsonc.Node) string {
	switch {
	case n.Parent == nil:
		return "the top-level value"
	case n.Key == nil && n.Parent.Name() == "hooks":
		return "this hook"
	case n.Key == nil:
		return "this entry of " + subject(n.Parent)
	case strings.Contains(n.DottedPath(), "["):
		return display.Code(n.Name())
	}
	return display.Code(n.DottedPath())
}

func kindInWords(kind jsonc.Kind) string {
	return [...]string{"empty", "null", "a boolean", "a number", "a string", "a list", "an object"}[kind]
}

func describeFault(fault *settings.Fault) (problem, remedy string) {
	n, key := fault.Node, fault.Key
	if problem, remedy = describeHookFault(fault); problem != "" {
		return problem, remedy
	}
	switch fault.Problem {
	case settings.NotAnObject:
		return "the file holds " + kindInWords(n.Kind), "settings are one object, in braces"
	case settings.MissingField:
		if n.Get("url") != nil && fault.Fields[0] == "command" && n.Get("type") == nil {
			return subject(n) + " has a `url` but no `type`", "add the `type` `http`, or `sse` for an older server"
		}
		remedy = "add it"
		if field := key.Child(fault.Fields[0]); len(fault.Fields) > 1 {
			remedy = "add them"
		} else if misnamed := misnamedField(fault); misnamed != nil {
			remedy = "rename " + display.Code(misnamed.Name()) + " to " + display.Code(field.Name)
		} else if field.Enum != nil {
			remedy = "set it to " + field.Expected()
		}
		return subject(n) + " has no " + display.CodeList(fault.Fields, "or"), remedy
	case settings.NotExactlyOne:
		return subject(n) + " needs exactly one of " + display.CodeList(fault.Fields, "and"), "give it one"
	case settings.NameMismatch:
		return "this name differs from that of the marketplace's entry", "make the two the same"
	case settings.OfficialName:
		return display.CodeOf(n) + " is reserved for an official marketplace", "rename the marketplace and its entry"
	case settings.Repeated:
		return display.CodeOf(n) + " already fills another slot of `awsPairs`", "name each variable once"
	case settings.WrongType:
		problem = subject(n) + " is " + kindInWords(n.Kind)
	case settings.Empty:
		if problem = subject(n) + " is empty"; n.Kind == jsonc.Array {
			return problem, "list at least one entry, or remove the key"
		}
	default:
		problem = display.CodeOf(n) + " is not valid for " + subject(n)
	}
	if meant := valueMeant(n, key); meant != "" {
		if key.Synonyms[n.Str()] != "" {
			return problem, "use " + display.Code(meant)
		}
		return problem, "did you mean " + display.Code(meant) + "?"
	}
	if slices.Contains([]string{"permissions.allow[]", "permissions.ask[]", "permissions.deny[]"}, key.Path) {
		return problem, "write a rule as a string, such as `\"Bash(make *)\"`"
	}
	if len(key.Required) > 0 && len(key.Types) == 1 {
		return problem, "use an object with " + display.CodeList(key.Required, "and")
	}
	return problem, "use " + key.Expected()
}

// consequenceOf says what a fault costs. The severity is zero for the check's own.
func consequenceOf(p *lint.Pass, fault *settings.Fault) (string, lint.Severity) {
	cost := p.Project.Snapshot.CostOf(p.Document, fault)
	if cost == schema.CostFile || cost == schema.CostStart {
		if p.Document.SurvivesFaults() && p.Root.Get("hooks") == nil && p.Root.Get("allowed-tools") == nil {
			return "Claude Code would ignore this " + p.Document.Kind.Name + "'s hooks and `allowed-tools`, if it had any", lint.Hint
		}
		return string(lint.Memo(p, lint.LossOf)), lint.Error
	}
	lost := "it"
	if fault.Lost != fault.Node {
		lost = "all of " + subject(fault.Lost)
	}
	var severity lint.Severity
	consequence := "Claude Code skips " + lost
	switch {
	case fault.Becomes != nil && isConversion(p, fault):
		return "Claude Code reads it as " + display.Code(jsonc.Marshal(fault.Becomes.Plain())), lint.Info
	case cost == schema.CostKept:
		return "Claude Code passes it on unchecked", lint.Info
	case fault.Becomes != nil && len(fault.Becomes.Members()) > 2:
		consequence = "Claude Code turns on every restriction in " + subject(fault.Lost)
	case fault.Becomes != nil:
		consequence = "Claude Code uses " + display.Code(jsonc.Marshal(fault.Becomes.Plain())) + " instead"
	case faultCheckID(fault) == "invalid-hook":
		consequence, severity = hookConsequence(p, fault)
	case p.Document.Kind.Markdown && fault.Key.Safer.Kind == schema.Any:
		if severity = lint.Info; fault.Key.Name == "color" {
			severity = lint.Hint
		}
	case fault.Key.Safer.Kind == schema.Allowlist && p.Document.Kind == settings.AgentKind:
		consequence += ", and gives the agent no tool for it"
	case restricts(p, fault.Lost):
		consequence, severity = consequence+", so it restricts nothing", lint.Error
	case p.Document.Kind.Markdown && lint.IsOneOf(fault.Node.Str(), "none normal default current main"):
		severity = lint.Info // leaving it out is what the word asks for
	case cost == schema.CostSilent:
		consequence += " silently"
	}
	if fault.Withheld != nil {
		names := make([]string, len(fault.Withheld))
		for i, grant := range fault.Withheld {
			names[i] = grant.Name()
		}
		consequence += ", and also ignores " + display.CodeList(names, "and")
	}
	return consequence, severity
}

// isConversion reports whether the value used instead is what the author evidently meant.
func isConversion(p *lint.Pass, fault *settings.Fault) bool {
	coerce := fault.Key.Handling(p.Document.Layer).Coerce
	return fault.Lost == fault.Node && (coerce == schema.ToList && len(fault.Becomes.Children()) == 1 ||
		coerce == schema.ToBoolean && fault.Becomes.Text == fault.Node.Text || coerce == schema.ToDisable && fault.Node.Text == "true")
}

func reportNulls(p *lint.Pass) {
	for _, status := range ignoredBecause(p, settings.ReadAsAbsent) {
		n := status.Node
		d := lint.Diagnostic{
			Span: n.Entry(), Severity: lint.Info, Unnecessary: true, Fixes: lint.SafeFix("Remove "+n.Name(), lint.Removal(n)),
			Consequence: "`null` counts as absent, so this does nothing",
			Remedy:      "remove it",
		}
		if other := p.Snapshot.Lookup(n.Path()...); other != nil && other.Document.Layer < p.Document.Layer {
			d.Severity, d.Cause, d.Fixes = lint.Warning, other.Document, nil
			d.Consequence, d.Remedy = "`null` counts as absent, so the value in "+other.Document.Layer.InWords()+" settings still applies", "set the one that you want"
			d.Related = []lint.Related{{Span: lint.Brief(other.Node), Message: "still applies"}}
		}
		p.Report(d)
	}
}
