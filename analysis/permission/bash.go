package permission

import (
	"path"
	"slices"
	"strings"

	"settings-ls/analysis/shell"
)

// A shellJudge decides one command line.
type shellJudge struct {
	*judge
	// elaborate lines lose the approvals that need no rule: read-only commands, and acceptEdits.
	elaborate bool
	// moves is set if the line changes folder; dirs are the folders that relative paths may start from.
	moves bool
	dirs  []string
}

func (j *judge) bash(command string) verdict {
	line := read(command)
	s := &shellJudge{judge: j, elaborate: line.Elaborate, dirs: []string{j.Dir}}
	objection := s.followFolders(line)
	v := s.line(line, objection)
	if line.Background && v.grade == approved {
		return because(guarded, "a command that & puts in the background asks even when it is allowed")
	}
	return v
}

// commandRules finds the Bash rules that match a command: those that spell it out, and all.
func (j *judge) commandRules(s spellings) (exact, all ruleSet) {
	var text strings.Builder
	for _, spelling := range slices.Concat(s.allow, s.restrict) {
		text.WriteString(string(spelling) + " ")
	}
	isBash := func(rule *Rule) bool { return rule.Kind == Command && rule.Tool == "Bash" }
	var equal []*Rule
	all = j.find(text.String(), func(rule *Rule) bool {
		switch {
		case !isBash(rule):
			return false
		case slices.ContainsFunc(s.of(rule.List), rule.equals):
			equal = append(equal, rule)
			return true
		case s.exactOnly:
			return false
		case rule.List == Allow:
			return slices.ContainsFunc(s.allow, rule.approves)
		}
		return slices.ContainsFunc(s.restrict, rule.containsCommand)
	})
	for _, rule := range equal {
		if exact[rule.List] == nil && all[rule.List] != nil {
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
	case obstacle != "":
		return s.opaque(line, whole, obstacle)
	case line.Grouped:
		v := s.opaque(line, ruleSet{Ask: whole[Ask]}, "a subshell or command group")
		for _, command := range line.Commands {
			if files := worse(s.arguments(command), s.redirections(command)); files.grade == refused {
				return files
			}
		}
		return v
	case line.Stages != nil:
		return s.pipeline(line, objection)
	}
	return s.list(line, whole[Allow], objection)
}

// opaque decides a line that Claude Code does not analyse. Only an exact rule
// can allow it, while ask and deny rules still see the commands in it.
func (s *shellJudge) opaque(line *reading, whole ruleSet, obstacle string) verdict {
	v := because(objected, "a rule with a wildcard cannot approve a command that has "+obstacle)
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
		v = worse(worse(v, s.removal(command)), rules.strongest(verdict{}))
	}
	return v
}

func (s *shellJudge) pipeline(line *reading, objection verdict) verdict {
	v, joined := objection, []*reading{line}
	for _, text := range line.Stages {
		stage := read(text)
		stage.Stages = nil
		v, joined = worse(v, s.line(stage, verdict{})), append(joined, stage)
	}
	if v.grade == approved {
		// So allowing both curl and sh defeats a deny rule for "curl * | sh".
		return s.allApproved(v)
	}
	for _, r := range joined {
		_, rules := s.commandRules(r.joined)
		rules[Allow] = nil
		v = worse(v, rules.strongest(verdict{}))
	}
	return v
}

// list decides commands joined by &&, || and ;. exact is an allow rule for all of them together.
func (s *shellJudge) list(line *reading, exact *Rule, objection verdict) verdict {
	var commands, redirections verdict
	pending := 0
	for i, command := range line.Commands {
		own, redirected := s.command(command, line.parts[i]), s.redirections(command)
		if own.grade != approved {
			pending++
		}
		if part := worse(own, redirected); len(command.Words) > command.Assignments {
			s.parts = append(s.parts, Part{command.Text(0), part.grade.decision(), part.reason, part.rule})
		}
		commands, redirections = worse(commands, own), worse(redirections, redirected)
	}
	v := worse(worse(commands, redirections), objection)
	switch {
	case v.grade == approved:
		return s.allApproved(v)
	case exact == nil || v.grade == refused || v.grade == critical || objection.grade != approved:
		return v
	case commands.grade <= unmatched && redirections.grade == approved, commands.grade > unmatched && pending > 1:
		// The second case lets an exact allow beat an ask on a part (precedence/exact-allow-vs-space-star/ask).
		return by(exact)
	}
	return v
}

func (s *shellJudge) allApproved(v verdict) verdict {
	if len(s.parts) > 1 {
		v.reason = "every part is allowed"
	} else if v.reason == "" {
		v.reason = "it runs no program"
	}
	return v
}

// command decides one simple command, apart from its redirections.
func (s *shellJudge) command(command *shell.Command, spelled spellings) verdict {
	if len(command.Words) == command.Assignments {
		return verdict{}
	}
	if command.Text(0) == "cd "+s.Dir {
		return because(approved, "it changes to the start folder") // no rule is consulted (bash/read-only-with-rule/ask)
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
	case s.acceptsEdits() && !s.elaborate && isEditCommand(command):
		return because(approved, s.Mode+" mode allows this file command in a working directory")
	case !s.readsOnly(command):
		return noRule
	case s.elaborate:
		return because(unmatched, "a read-only command needs a rule when the line has a loop, comment, variable or the like")
	}
	return because(approved, "it is a read-only command")
}

// followFolders records where the line's cd commands lead, and returns what Claude Code holds against them.
func (s *shellJudge) followFolders(line *reading) verdict {
	changes, leaves, git := 0, false, false
	for _, command := range line.Commands {
		args := values(operative(command))
		switch {
		case len(args) == 0 || command.Text(0) == "cd "+s.Dir:
		case args[0] == "cd" || args[0] == "pushd" || args[0] == "popd":
			changes++
			target := "~"
			if len(args) > 1 {
				target = args[len(args)-1]
			}
			dir := s.absolute(s.dirs[len(s.dirs)-1], target)
			leaves = leaves || dir != s.Dir
			if len(s.dirs) < maxLaunchers {
				s.dirs = append(s.dirs, dir)
			}
		case path.Base(args[0]) == "git", args[0] == "xargs" && slices.Contains(args, "git"):
			git = true
		}
	}
	s.moves = changes > 0
	switch {
	case changes > 1:
		return because(objected, "a command that changes folder more than once asks")
	case leaves && git:
		return because(objected, "git after a change of folder asks, since it could run that folder's hooks")
	}
	return verdict{}
}
