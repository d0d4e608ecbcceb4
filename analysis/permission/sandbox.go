package permission

import (
	"path"
	"slices"
	"strings"

	"settings-ls/analysis/lazy"
	"settings-ls/analysis/shell"
	"settings-ls/schema"
)

// A Sandbox is how the settings set up the sandbox for shell commands. The zero value is off.
type Sandbox struct {
	Enabled bool
	// Approves is autoAllowBashIfSandboxed. MayApprove is set unless that is false:
	// left out, it was measured as false, but is documented as true.
	Approves, MayApprove bool
	// Strict is set if a call cannot ask to leave the sandbox.
	Strict bool
	// Excluded are the commands that run outside it.
	Excluded []*Pattern
}

// LeaveSandbox is the input with which a Bash call asks to run outside the sandbox.
const LeaveSandbox = "dangerouslyDisableSandbox"

// Excludes reports whether a command runs outside the sandbox: every part must match, and pipes and files keep it inside.
func (s Sandbox) Excludes(command string) bool {
	if len(s.Excluded) == 0 {
		return false
	}
	line := read(command)
	// A here-document that only supplies an argument counts as plain text (sandbox-more/excluded-words).
	feedsDocument := strings.Count(command, "<<") > strings.Count(command, "$(cat <<")
	if line.Stages != nil || line.Grouped || line.Broken || feedsDocument || len(line.Commands) == 0 {
		return false
	}
	for i, part := range line.Commands {
		matches := func(entry *Pattern) bool {
			return entry.Kind == WholeTool || entry.Kind == Command && slices.ContainsFunc(line.parts[i].allow, entry.containsCommand)
		}
		mayExpand := slices.ContainsFunc(part.Words, hasBareBrace) && listInBraces.In(command)
		if len(part.Redirects) > 0 || len(part.Inner) > 0 || mayExpand || !slices.ContainsFunc(s.Excluded, matches) {
			return false
		}
	}
	return true
}

var listInBraces = lazy.Compile(`\{[^}]*(,|\.\.)`)

func hasBareBrace(word shell.Word) bool {
	return word.Raw == word.Value && strings.Contains(word.Raw, "{")
}

// confine applies the sandbox to the verdict on a Bash call, and to the rules for the whole tool.
func (j *judge) confine(v verdict, whole ruleSet) (verdict, ruleSet) {
	command := j.call.Subject()
	if j.Sandbox.Approves && (v.reason.Code == ReadsDenied || v.reason.Code == WritesDenied) {
		v = j.since(schema.SandboxKeepsPathRules, v)
	}
	if !j.Sandbox.Enabled || j.call.Tool != "Bash" || v.grade >= critical || j.runsOutside(command) {
		return v, whole
	}
	switch reservation := shell.ReservationAbout(command); {
	case j.call.Input[LeaveSandbox] == true && !j.Sandbox.Strict:
		// Only rules for the very commands let them out (sandbox-modes/default).
		byRules := v.grade == approved && v.rule != nil && !slices.ContainsFunc(j.parts, func(part Part) bool { return part.Rule == nil && part.Reason.Code != CdToStart })
		if !byRules {
			v = because(guarded, LeavesSandbox)
		}
	case reservation.Assigns:
		if v.grade < objected && (v.rule == nil || !v.rule.equals(literal(command))) {
			v = because(objected, AssignsInSandbox)
		}
	case j.Sandbox.Approves && j.Mode != ModePlan && j.Mode != ModeAuto && j.sandboxApproves(read(command), reservation):
		if whole[Ask] != nil && whole[Ask].Kind == WholeTool {
			whole[Ask] = nil
		}
		if v.grade != approved {
			v = because(approved, Sandboxed)
			for i := range j.parts {
				if j.parts[i].Decision != Allowed {
					j.parts[i].Decision, j.parts[i].Reason = Allowed, v.reason
				}
			}
		}
	}
	return v, whole
}

func (j *judge) runsOutside(command string) bool {
	unsure := strings.Contains(command, "<<") || strings.Contains(command, "git config") || strings.Contains(command, "git -c")
	return j.Sandbox.Excludes(command) && (!unsure || !j.perhaps(UnsureExclusion))
}

func (j *judge) sandboxApproves(line *reading, reservation shell.Reservation) bool {
	if len(line.Commands) > maxParts {
		return j.perhaps(UnsureInSandbox, "so many commands")
	}
	inner, moves := map[*shell.Command]bool{}, slices.ContainsFunc(line.Commands, j.moves)
	for _, part := range line.Commands { // outer ones come first
		if reservation.Sure || inner[part] {
			continue
		}
		for _, command := range part.Inner {
			inner[command] = true
		}
		if own := reservationAbout(part, line, moves); own.What != "" {
			reservation = own
		}
	}
	return reservation.What == "" || !reservation.Sure && j.perhaps(UnsureInSandbox, reservation.What)
}

// reservationAbout judges one command of a line. moves is set if the line changes folder.
func reservationAbout(command *shell.Command, line *reading, moves bool) shell.Reservation {
	sure := func(what string) shell.Reservation { return shell.Reservation{What: what, Sure: true} }
	words := operative(command)
	if what := danger(command); what != "" || len(words) == 0 {
		return shell.Reservation{What: what, Sure: what != ""}
	}
	name, expands := path.Base(words[0].Value), slices.ContainsFunc(words[1:], isUnknown)
	switch {
	case strings.HasPrefix(name, "-"), strings.HasPrefix(name, "[") && strings.Trim(name, "[") != "":
		return sure("a word that names no program")
	case schema.Words("read declare typeset").Has(name), name == "printf" && len(words) > 1 && words[1].Value == "-v":
		return sure(name)
	case (name == "rm" || name == "rmdir") && (moves || expands || slices.ContainsFunc(words, func(word shell.Word) bool { return strings.Contains(word.Raw, "{") })):
		return shell.Reservation{What: "the removal of a path that the text does not settle", Sure: moves || line.Obstacle != ""}
	case line.Obstacle != "" && strings.Contains(line.Text, " #"):
		return shell.Reservation{What: "a comment"}
	case schema.Words("[ export").Has(name) && expands:
		return sure(name + " with an expansion")
	case schema.Words("test find printf unset local readonly let set shift wait getopts mapfile exit return cd pushd").Has(name) && expands:
		return shell.Reservation{What: name + " with an expansion"}
	case name == "time" || schema.ProgramNamed(name).PassesOn && strings.Contains(words[0].Value, "/"):
		return shell.Reservation{What: "this launcher"}
	case len(command.Inner) > 0 && strings.Contains(command.Text(0), "<<"):
		return shell.Reservation{What: "a here-document in a substitution"}
	case strings.HasSuffix(name, "awk") && slices.ContainsFunc(words, func(word shell.Word) bool { return word.Value == "-f" || strings.Contains(word.Value, "|") }):
		return shell.Reservation{What: "an awk program that may run others"}
	}
	isPlain := line.Stages == nil && line.Obstacle == "" && !strings.Contains(line.Text, "<<")
	isScript := schema.Words("python node ruby perl").Has(shell.ProgramName(name))
	for _, word := range command.Words {
		// Any word that could set a variable counts, as "a=b" does for make and env.
		variable, _, assigns := strings.Cut(word.Value, "=")
		switch {
		case word.Value == "/proc/self/environ":
			return sure("reading the environment")
		case !assigns, strings.HasPrefix(variable, "-"), safeVariables.Has(variable) && !isUnknown(word) && name != "export":
		case isScript && strings.ContainsAny(strings.TrimSpace(variable), " \n"): // sandbox-more/code-words
		default:
			return shell.Reservation{What: "a word that looks like an assignment", Sure: isPlain && !isUnknown(word) && !safeVariables.Has(variable) && (!isScript || !strings.ContainsAny(variable, "(;"))}
		}
	}
	return shell.Reservation{}
}

// isUnknown reports whether the text does not show a word's value.
func isUnknown(word shell.Word) bool {
	return word.Expands && strings.Contains(strings.TrimPrefix(word.Raw, "$HOME/"), "$") || word.Computed() && !strings.Contains(word.Raw, "<<") || word.Substitution
}
