package permission

import (
	"slices"
	"strings"

	"settings-ls/analysis/shell"
	"settings-ls/schema"
)

// A shellJudge decides one command line.
type shellJudge struct {
	*judge
	// On an SDK host, elaborate lines lose the approvals that need no rule: read-only commands, and acceptEdits.
	elaborate bool
	route
}

func (j *judge) bash(command string) verdict {
	line := readIn(j.Version, command)
	s := &shellJudge{judge: j, elaborate: line.Elaborate && j.Surface == SDK && j.has(schema.ElaborateLinesAsk)}
	s.plan(line)
	v := s.line(line, s.objection(line))
	if line.Unbounded {
		return worse(v, because(critical, EndlessDocument))
	}
	if line.Background && v.grade == approved {
		return because(guarded, Backgrounded)
	}
	return v
}

// commandRules finds the Bash rules that match a command: those that spell it out, and all.
func (j *judge) commandRules(s spellings) (exact, all ruleSet) {
	var text strings.Builder
	for _, spelling := range slices.Concat(s.allow, s.restrict, s.wildOnly) {
		text.WriteString(string(spelling) + " ")
	}
	var equal []*Rule
	all = j.find(text.String(), func(rule *Rule) bool {
		switch {
		case rule.Kind != Command || rule.Tool != "Bash":
			return false
		case slices.ContainsFunc(s.of(rule.List), rule.equals):
			equal = append(equal, rule)
			return true
		case s.exactOnly:
			return false
		case rule.List == Allow:
			return slices.ContainsFunc(s.allow, rule.approves) || s.underXargs != "" && strings.HasSuffix(string(rule.glob), "*") && rule.approves(s.underXargs)
		}
		return slices.ContainsFunc(s.restrict, rule.containsCommand) || rule.Form != Exact && slices.ContainsFunc(s.wildOnly, rule.containsCommand)
	})
	for _, rule := range equal {
		if (exact[rule.List] == nil || exact[rule.List].Form == Prefix && rule.Form == Exact) && all[rule.List] != nil {
			exact[rule.List] = rule
		}
	}
	return exact, all
}

// line decides a line, or one stage of a pipeline. objection is what speaks against it as a whole.
func (s *shellJudge) line(line *reading, objection verdict) verdict {
	whole, _ := s.commandRules(line.whole)
	if whole[Deny] != nil {
		return by(whole[Deny])
	}
	if whole[Ask] != nil {
		whole[Allow] = nil
	}
	switch obstacle := line.obstacle(); {
	case obstacle != "" && s.mayAnalyse(line):
	case line.Obstacle != "":
		return s.opaque(line, whole, obstacle)
	case line.Doubt != "" && !s.perhaps(UnsureSyntax, line.Doubt):
		return s.opaque(line, whole, "it")
	case obstacle != "":
		// The line parses, so its paths are checked; if an exact rule approves it, all else is too.
		if v := s.opaque(line, whole, obstacle); v.grade != approved {
			return s.withFiles(line, v, guarded)
		}
	}
	switch {
	case line.Grouped:
		v := worse(because(objected, Subshell), s.opaque(line, ruleSet{Ask: whole[Ask]}, ""))
		return s.withFiles(line, v, refused)
	case line.Stages != nil:
		return s.pipeline(line, objection)
	}
	return s.list(line, whole[Allow], objection)
}

// opaque decides a line that Claude Code does not analyse. Only an exact rule
// can allow it, while ask and deny rules still see the commands in it.
func (s *shellJudge) opaque(line *reading, whole ruleSet, obstacle string) verdict {
	v := because(objected, OpaqueLine, obstacle)
	if whole[Allow] != nil && whole[Allow].Form != Exact { // mistake/prefix-is-not-exact
		whole[Allow] = nil
	}
	if whole[Allow] != nil {
		v = by(whole[Allow])
	}
	if whole[Ask] != nil {
		v = by(whole[Ask])
	}
	for i, command := range line.Commands {
		_, rules := s.commandRules(line.parts[i])
		if rules[Allow] = nil; i > 0 && whole[Allow] != nil {
			rules[Ask] = nil // shadow/substitution-vs-inner/ask
		}
		restricted := rules.strongest(verdict{})
		if !strings.HasPrefix(line.Text, command.Text(0)) {
			restricted = s.since(schema.RulesSeeInnerCommands, restricted)
		}
		v = worse(worse(v, s.removal(command)), restricted)
	}
	return worse(v, s.restrictions(line.joined))
}

// withFiles adds to v the verdicts on the line's paths that are at least as grave as least.
func (s *shellJudge) withFiles(line *reading, v verdict, least grade) verdict {
	for _, command := range line.Commands {
		if files := worse(s.redirections(command), s.arguments(command)); files.grade >= least {
			v = worse(v, s.since(schema.ChecksEveryPath, files))
		}
	}
	return v
}

// restrictions returns the verdict of the ask and deny rules alone.
func (j *judge) restrictions(s spellings) verdict {
	s.allow, s.underXargs = nil, ""
	_, rules := j.commandRules(s)
	return j.since(schema.RulesSeeInnerCommands, rules.strongest(verdict{}))
}

func (s *shellJudge) pipeline(line *reading, objection verdict) verdict {
	v, joined := objection, []*reading{line}
	for _, text := range line.Stages {
		stage := new(*readIn(s.Version, text))
		stage.Line = new(*stage.Line)
		stage.Stages = nil
		judged := s.line(stage, s.wandering(stage))
		if stage.Broken && judged.grade >= askedFor {
			judged = s.since(schema.RulesSeeInnerCommands, judged)
		}
		v, joined = worse(v, judged), append(joined, stage)
	}
	if slices.ContainsFunc(joined, func(stage *reading) bool { return stage.Broken }) { // a pipe inside a loop or substitution
		v = s.withFiles(line, v, refused)
	}
	if v.grade == approved {
		// So allowing both curl and sh defeats a deny rule for "curl * | sh".
		return s.allApproved(v)
	}
	for _, r := range joined {
		if v.grade < askedFor {
			v = worse(v, s.restrictions(r.joined))
		}
	}
	return v
}

// list decides commands joined by &&, || and ;. exact is an allow rule for all of them together.
func (s *shellJudge) list(line *reading, exact *Rule, objection verdict) verdict {
	v, pending := objection, 0
	for i, command := range line.Commands {
		redirected := s.redirections(command)
		part := s.command(command, line.parts[i])
		if redirected.grade > part.grade || redirected.grade == objected && part.grade == guarded { // it is checked first
			part = redirected
		} else if part.reason.Code == ReadOnlyCommand && slices.ContainsFunc(command.Redirects, writesFile) {
			part = worse(because(approved, FileCommandAccepted, s.Mode), redirected)
		}
		if part.grade != approved {
			pending++
		}
		if len(command.Words) > command.Assignments {
			s.parts = append(s.parts, Part{command.Text(0), part.grade.decision(), part.reason, part.rule})
		}
		v = worse(v, part)
	}
	switch {
	case v.grade == approved && len(s.parts) == 0 && len(line.Commands) > 1 && s.Surface == SDK:
		return noRule
	case v.grade == approved:
		return s.allApproved(v)
	case objection.grade != approved:
		return worse(v, s.opaque(line, ruleSet{}, ""))
	case v.grade == refused || v.grade == critical:
		return v
	case exact != nil && (v.grade == unmatched || pending > 1):
		// With two parts open, an exact allow even beats an ask rule (precedence/exact-allow-vs-space-star/ask).
		return by(exact)
	case v.grade == objected || v.grade == guarded:
		// Before it asks for a reason of its own, Claude Code tries the rules on the whole line (whole/glob-deny).
		return worse(v, s.restrictions(line.joined))
	}
	return v
}

func writesFile(r shell.Redirect) bool { return r.Writes && r.Target.Value != "/dev/null" }

func (s *shellJudge) allApproved(v verdict) verdict {
	if len(s.parts) > 1 {
		v.reason = Reason{Code: AllPartsAllowed}
	} else if v.reason.Code == 0 {
		v.reason.Code = NoProgram
	}
	return v
}

// command decides one simple command, apart from its redirections.
func (s *shellJudge) command(command *shell.Command, spelled spellings) verdict {
	if len(command.Words) == command.Assignments {
		return s.restrictions(spelled)
	}
	if s.stays(command) {
		return because(approved, CdToStart) // no rule is consulted (bash/read-only-with-rule/ask)
	}
	blind := s.feedsUnknownFiles(command)
	if !s.has(schema.XargsOnFilesAsks) {
		blind = blind && s.has(schema.ChecksMorePaths) && slices.Contains(values(command.Words), "grep")
	} else if blind {
		spelled.underXargs = ""
	}
	exact, rules := s.commandRules(spelled)
	files := s.arguments(command)
	switch {
	case files.grade == refused:
		return files
	case exact[Deny] != nil:
		return by(exact[Deny])
	case exact[Ask] != nil:
		return by(exact[Ask]) // even over a deny rule with a wildcard (precedence/exact-ask-vs-wild-deny)
	case rules[Deny] != nil || rules[Ask] != nil:
		return rules.strongest(noRule)
	case files.grade != approved:
		return files
	case rules[Allow] != nil:
		return by(rules[Allow])
	case s.mayMatch(command):
		return verdict{}
	case s.acceptsEdits() && !s.elaborate && s.isEditCommand(command):
		return because(approved, FileCommandAccepted, s.Mode)
	case files.rule == nil && !s.acceptsEdits() && writesFiles(values(operative(command))):
		return because(objected, NoRule)
	case blind || danger(command) != "" || !s.readsOnly(command):
		return noRule
	case s.elaborate:
		return because(unmatched, ReadOnlyInElaborateLine)
	}
	return because(approved, ReadOnlyCommand)
}
