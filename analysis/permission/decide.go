package permission

import (
	"cmp"
	"slices"
	"strings"

	"settings-ls/analysis/shell"
	"settings-ls/schema"
)

// Decide says what Claude Code does with a call, and why.
func (p *Policy) Decide(call Call) Result { return p.decideBeside(call, nil) }

// decideBeside decides as if there were some more allow rules, without indexing them.
func (p *Policy) decideBeside(call Call, extra []*Rule) Result {
	if p.lacks(call.Tool) {
		return Result{Decision: Denied, Reason: Reason{Code: MissingTool, Detail: call.Tool}}
	}
	strict := &judge{Policy: p, call: call, extra: extra}
	result := strict.decide()
	if strict.doubt.Code == 0 {
		return result
	}
	// Something that the files do not show had a say. The answer stands if it holds either way.
	lenient := &judge{Policy: p, call: call, extra: extra, lenient: true}
	other := lenient.decide()
	for i := range min(len(result.Parts), len(other.Parts)) {
		if part := &result.Parts[i]; part.Decision != other.Parts[i].Decision {
			part.Decision, part.Reason, part.Rule = Undecided, strict.doubt, nil
		}
	}
	if other.Decision != result.Decision || other.Classified() != result.Classified() {
		result.Decision, result.Reason, result.Rule = Undecided, strict.doubt, nil
	}
	return result
}

func (p *Policy) lacks(tool string) bool { return p.HasTool != nil && !p.HasTool(tool) }

// maxParts bounds the commands of a line that are judged again by themselves.
const maxParts = 100

// PartsAlone decides each command of a compound shell call as if it stood alone.
// That shows the parts of a line which Claude Code judges only as a whole.
func (p *Policy) PartsAlone(call Call) []Part {
	if call.Tool != "Bash" || p.lacks(call.Tool) {
		return nil
	}
	commands := slices.DeleteFunc(slices.Clone(read(call.Subject()).Commands), func(c *shell.Command) bool { return len(c.Words) == c.Assignments })
	if len(commands) < 2 || len(commands) > maxParts {
		return nil
	}
	parts := make([]Part, len(commands))
	for i, command := range commands {
		result := p.Decide(NewCall("Bash", command.Text(0)))
		result.Reason.Answerer = 0
		parts[i] = Part{command.Text(0), result.Decision, result.Reason, result.Rule}
	}
	return parts
}

// A judge decides one call.
type judge struct {
	*Policy
	call    Call
	extra   []*Rule
	lenient bool
	doubt   Reason
	matched []int32 // positions of the rules that matched
	parts   []Part
	// setAside is the first matching rule that auto mode passes over.
	setAside *Rule
}

// perhaps stands for a fact that cannot be known and that would favour the call.
func (j *judge) perhaps(code ReasonCode, detail ...string) bool {
	if j.doubt.Code == 0 {
		j.doubt = Reason{Code: code, Detail: cmp.Or(detail...)}
	}
	return j.lenient
}

// ruleSet holds the first rule of each list that matches.
type ruleSet [Deny + 1]*Rule

// strongest returns the verdict of the strongest rule in the set, or else otherwise.
func (s ruleSet) strongest(otherwise verdict) verdict {
	for _, rule := range slices.Backward(s[:]) {
		if rule != nil {
			return by(rule)
		}
	}
	return otherwise
}

// find looks up the rules that match. Their literal words must all be in text.
func (j *judge) find(text string, matches func(*Rule) bool) ruleSet {
	var found ruleSet
	var first [Deny + 1]int32
	for position := range j.indexed().candidates(new(termsOf(text)), noTerms) {
		rule := j.Rules[position]
		if !matches(rule) {
			continue
		}
		j.matched = append(j.matched, position)
		if j.passesOver(rule) {
			continue
		}
		if found[rule.List] == nil || position < first[rule.List] {
			found[rule.List], first[rule.List] = rule, position
		}
	}
	for _, rule := range j.extra {
		if found[Allow] == nil && !rule.Dead() && matches(rule) && !j.passesOver(rule) {
			found[Allow] = rule
		}
	}
	return found
}

// passesOver reports whether the mode sets a matching rule aside.
func (j *judge) passesOver(rule *Rule) bool {
	if !j.classifies() {
		return false
	}
	answer := j.SetsAside(rule)
	if answer == Yes && j.setAside == nil {
		j.setAside = rule
	}
	return answer == Yes || answer == Unknown && !j.perhaps(MaybeSetAside, rule.Text)
}

func (j *judge) decide() Result {
	v := j.overrule(j.confine(j.consultTool(), j.wholeToolRules(j.call.Tool)))
	if v.reason.Code == NoRule && j.setAside != nil {
		v.reason = Reason{Code: RuleSetAside, Detail: j.setAside.Text}
	}
	result := Result{Rule: v.rule}
	result.Decision, result.Reason = j.answer(v.grade.decision(), v.reason)
	if len(j.parts) > 1 {
		result.Parts = j.parts
		for i, part := range j.parts {
			// The words on who answers a prompt stand once, with the whole.
			result.Parts[i].Decision, _ = j.answer(part.Decision, part.Reason)
		}
	}
	slices.Sort(j.matched)
	j.matched = slices.Compact(j.matched)
	for _, position := range j.matched {
		rule := j.Rules[position]
		decidedPart := slices.ContainsFunc(result.Parts, func(part Part) bool { return part.Rule == rule })
		if rule != result.Rule && rule != j.setAside && !decidedPart && rule.List.Decision() != result.Decision {
			result.Lost = append(result.Lost, rule)
		}
	}
	return result
}

// wholeToolRules finds the rules that match the call by a tool's name or by a parameter.
func (j *judge) wholeToolRules(tool string) ruleSet {
	return j.find(tool, func(rule *Rule) bool {
		if rule.Param != "" && rule.Tool == j.call.Tool && tool == j.call.Tool {
			value, ok := j.call.parameter(rule.Param)
			return ok && rule.value.contains(literal(value))
		}
		return rule.names(tool) && (rule.List != Allow || !rule.staysInWorkingDirs() || j.inWorkingDir(j.fileOf(j.call)))
	})
}

// overrule applies the rules for the whole tool, and bypassPermissions, to the tool's own verdict.
func (j *judge) overrule(v verdict, whole ruleSet) verdict {
	switch {
	case whole[Deny] != nil:
		return by(whole[Deny])
	case v.grade >= askedFor && (j.call.Tool != "Agent" || whole[Ask] == nil): // a subagent's name is checked after the prompt
		return v
	case whole[Ask] != nil:
		return by(whole[Ask])
	case v.grade == approved || v.grade == critical:
		return v
	case j.Mode == ModeBypass:
		return because(approved, BypassMode)
	case whole[Allow] != nil && v.grade < guarded:
		return by(whole[Allow])
	}
	return v
}

// answer accounts for what settles a prompt in place of the user.
func (j *judge) answer(decision Decision, reason Reason) (Decision, Reason) {
	switch {
	case decision != Asked:
	case j.Mode == ModeDontAsk:
		decision, reason.Answerer = Denied, ByDontAskMode
	case !j.classifies() || reason.Code == AskRule || reason.Code == EditInPlanMode || reason.Code == NetworkPath:
	case reason.Code == CriticalRemoval || reason.Code == EndlessDocument:
		decision, reason.Answerer = Denied, BySafetyCheck // auto-more/none
	default:
		decision, reason.Answerer = Undecided, ByClassifier
	}
	return decision, reason
}

var noRule = because(unmatched, NoRule)

func (j *judge) consultTool() verdict {
	subject := j.call.Subject()
	switch j.call.Tool {
	case "Bash":
		return j.bash(subject)
	case "Monitor":
		return j.monitor(subject)
	case "PowerShell":
		return j.powerShell(subject)
	case "Read", "Glob", "Grep":
		return j.readFile(j.fileOf(j.call))
	case "Edit", "Write", "NotebookEdit":
		return j.editFile(j.fileOf(j.call))
	case "WebFetch":
		return j.fetch(hostOf(subject))
	case "Agent":
		return j.agent(subject)
	case "Workflow":
		return j.namedRules(subject).strongest(noRule)
	case "Skill":
		return j.skill(strings.TrimPrefix(subject, "/"))
	}
	tool := schema.LookupTool(j.call.Tool)
	switch {
	case tool == nil || tool.Name == "WebSearch":
		return noRule
	case !tool.Prompts && tool.Specifier == "" && tool.PathRule == "", j.perhaps(UnmodelledInput, tool.Name):
		return because(approved, HarmlessTool, tool.Name)
	}
	return noRule
}
