package permission

import (
	"cmp"
	"slices"
	"strings"

	"settings-ls/analysis/powershell"
	"settings-ls/analysis/shell"
	"settings-ls/schema"
)

// powerShell decides a call of the PowerShell tool. Rules approve only plain commands,
// while ask and deny rules see the whole line and the commands at any depth.
func (j *judge) powerShell(text string) verdict {
	text = strings.TrimSpace(text)
	line := powershell.Parse(text)
	whole := j.cmdletRules(spellLine(text), func(rule *Rule) bool { return rule.spellsOutLine(text) })
	exact := whole[Allow]
	whole[Allow] = nil
	v := whole.strongest(verdict{})
	switch {
	case v.grade == refused:
		return v
	case line.Doubt != "" && j.perhaps(UnreadPowerShell, line.Doubt):
		return v
	case line.Doubt != "":
		return because(refused, UnreadPowerShell, line.Doubt) // as even bypassPermissions mode refuses some removals
	case line.Broken:
		return worse(worse(v, because(objected, BrokenPowerShell)), j.fragments(text))
	}
	// Claude Code goes by its first objection, and a bare rule overrules most but not all of them.
	objection, open := j.lineObjection(line), verdict{}
	for _, command := range line.Commands {
		rules := j.cmdletRules(spellCommand(command), func(rule *Rule) bool { return rule.approvesCommand(command) })
		own, unruled := j.commandObjection(command), verdict{}
		if rules[Allow] == nil {
			unruled = j.withoutRule(command)
		}
		part := rules.strongest(unruled)
		if own.grade > part.grade {
			part = own
		}
		if len(line.Commands) <= maxParts {
			j.parts = append(j.parts, Part{command.Text, part.grade.decision(), part.reason, part.rule})
		}
		if open = worse(open, part); part.grade > unmatched {
			objection = j.firstObjection(objection, part)
		}
	}
	switch v = worse(v, objection); {
	case v.grade != approved:
		return v
	case exact != nil && (!slices.ContainsFunc(line.Expressions, isElaborate) && !slices.ContainsFunc(line.Commands, callsFile) ||
		j.perhaps(UnmeasuredArguments, "an exact rule for such a line")):
		return by(exact)
	case len(line.Expressions) > 0 || len(line.Commands) == 0:
		return because(unmatched, ExpressionStatement)
	case open.grade == approved && len(line.Commands) > 1:
		open.reason = Reason{Code: AllPartsAllowed}
	}
	return open
}

// isElaborate reports whether an expression may hold an operator, a .NET member or a mistake that the reader passed over.
func isElaborate(expression string) bool {
	name, value, assigns := strings.Cut(expression, " = ")
	if assigns && strings.Contains(name, ":") {
		return true // the environment, or another scope
	}
	line := powershell.Parse("a " + name + " " + value)
	return !line.Plain() || len(line.Commands[0].Args) != len(strings.Split(expression, " = ")) || strings.ContainsAny(name[:1], "-+!")
}

// firstObjection returns the graver verdict, unless Claude Code may stop at the milder one.
func (j *judge) firstObjection(a, b verdict) verdict {
	if min(a.grade, b.grade) == objected && max(a.grade, b.grade) == guarded && j.perhaps(UnsureObjection) {
		return because(objected, UnsureObjection)
	}
	return worse(a, b)
}

// fragments tries the ask and deny rules on the pieces of a line that does not parse.
func (j *judge) fragments(text string) (v verdict) {
	for piece := range strings.FieldsFuncSeq(text, func(c rune) bool { return strings.ContainsRune(";|&\r\n(){}", c) }) {
		v = worse(v, j.cmdletRules(spellLine(strings.TrimSpace(piece)), nil).strongest(verdict{}))
	}
	return v
}

// lineObjection returns what Claude Code holds against a line whatever its commands' rules say.
func (j *judge) lineObjection(line *powershell.Line) (v verdict) {
	alone := slices.IndexFunc(line.Commands, func(command *powershell.Command) bool {
		return schema.CmdletNamed(programOf(command.Name.Value)).Alone
	})
	switch {
	case line.Obstacle != "":
		v = because(objected, OpaquePowerShell, line.Obstacle)
	case alone >= 0 && len(line.Commands) > 1:
		v = because(objected, OpaquePowerShell, line.Commands[alone].Name.Value+" beside another command")
	case slices.ContainsFunc(line.Commands, isGit) && slices.ContainsFunc(line.Commands, writesRepositoryPart):
		v = because(objected, GitInMadeRepository)
	}
	for _, file := range line.Outputs {
		v = j.firstObjection(v, worse(j.cmdletPath(file, true), because(objected, OpaquePowerShell, "a redirection to a file")))
	}
	return v
}

func isGit(command *powershell.Command) bool { return canonical(command.Name.Value) == "git" }

func writesRepositoryPart(command *powershell.Command) bool {
	return cmdletOf(command).Access == "write" &&
		slices.ContainsFunc(command.Args, func(arg powershell.Word) bool { return isRepositoryPart(strings.ReplaceAll(arg.Value, `\`, "/")) })
}

// commandObjection returns what Claude Code holds against one command whatever its rules say.
func (j *judge) commandObjection(command *powershell.Command) (v verdict) {
	cmdlet := schema.CmdletNamed(programOf(command.Name.Value))
	suspect := slices.IndexFunc(command.Args, func(arg powershell.Word) bool {
		name, attached := arg.Parameter()
		return cmdlet.AsksWith.Has(name) || cmdlet.AsksWith.Has(strings.ToLower(cmp.Or(attached, &arg).Value))
	})
	switch {
	case cmdlet.Unapprovable, cmdlet.Wary && !j.perhaps(UnmeasuredArguments, cmdlet.Name):
		v = because(objected, OpaquePowerShell, cmdlet.Name)
	case suspect >= 0:
		v = because(objected, OpaquePowerShell, cmdlet.Name+" with "+command.Args[suspect].Value)
	case command.Input != nil:
		v = because(objected, OpaquePowerShell, "an expression that is piped into a command")
	case slices.ContainsFunc(command.Args, namesProvider):
		v = because(objected, OpaquePowerShell, "a drive such as Env: or HKLM:")
	}
	for _, arg := range command.Args {
		if j.namesShare(arg.Value) {
			v = worse(v, because(objected, NetworkPath, arg.Value))
		}
	}
	return j.firstObjection(v, j.cmdletFiles(command, cmdletOf(command)))
}

// withoutRule decides a command that no rule matches and that nothing speaks against.
func (j *judge) withoutRule(command *powershell.Command) verdict {
	cmdlet := cmdletOf(command)
	switch {
	case hasVariable(command):
		return because(unmatched, VariableArgument)
	case strings.Contains(command.Name.Value, `\`):
	case command.Called && (cmdlet.Name == "" || !strings.HasPrefix(command.Text, "& "+command.Name.Value)) && !j.perhaps(UnmeasuredArguments, "this command after &"):
	case cmdlet.Accepted && j.acceptsEdits():
		return because(approved, FileCommandAccepted, j.Mode)
	case cmdlet.ReadOnly && j.takesParameters(command, cmdlet), j.programReadsOnly(command):
		return because(approved, ReadOnlyCommand)
	}
	return noRule
}

// takesParameters reports whether a cmdlet is still read-only with those that it is given.
func (j *judge) takesParameters(command *powershell.Command, cmdlet *schema.Cmdlet) bool {
	if cmdlet.AnyParameters {
		return true
	}
	return !slices.ContainsFunc(command.Args, func(arg powershell.Word) bool {
		name, _ := arg.Parameter()
		if isProgram := !strings.Contains(cmdlet.Name, "-"); name == "" && isProgram && (!cmdlet.AnyOperands || strings.ContainsAny(arg.Value, `/\*`)) {
			name = strings.ToLower(arg.Value)
		}
		return name != "" && (cmdlet.Refused.Has(name) || shortens(cmdlet, name) != nil || roleOf(cmdlet, name) == unlisted && !j.perhaps(UnmeasuredOption, cmdlet.Name+" "+name))
	})
}

// programReadsOnly applies what is known from Bash to the programs that the two tools share.
func (j *judge) programReadsOnly(command *powershell.Command) bool {
	name := strings.ToLower(command.Name.Value)
	if name != "git" && name != "docker" || len(command.Args) == 0 {
		return false
	}
	args := command.Args
	if name == "git" && args[0].Raw == "--no-pager" {
		args = args[1:]
	}
	words := []shell.Word{{Raw: name, Value: name}}
	for i, arg := range args {
		if i == 0 {
			arg.Value = strings.ToLower(arg.Value)
		}
		words = append(words, shell.Word{Raw: arg.Raw, Value: arg.Value})
	}
	if len(args) > 1 && words[1].Value == "ls-remote" { // it may name a host
		return false
	}
	return strings.Join(values(words), " ") == "git --version" || j.itselfReadsOnly(&shell.Command{Words: words})
}

func cmdletOf(command *powershell.Command) *schema.Cmdlet {
	return schema.CmdletNamed(unqualified(command.Name.Value))
}

// hasVariable reports whether Claude Code suspects one among the arguments. It judges a list by its characters.
func hasVariable(command *powershell.Command) bool {
	return slices.ContainsFunc(command.Args, func(arg powershell.Word) bool {
		return arg.Kind >= powershell.Variable || arg.Kind == powershell.List && strings.ContainsAny(arg.Raw, "$(@{[")
	})
}
