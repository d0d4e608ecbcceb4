package permission

import (
	"path"
	"slices"
	"strings"

	"settings-ls/analysis/shell"
	"settings-ls/schema"
)

// classifies reports whether auto mode's classifier may answer in place of the user.
func (p *Policy) classifies() bool {
	return p.Mode == ModeAuto || p.Mode == ModePlan && !p.PlanWithoutAuto
}

// MayBeStricterThanDefault reports whether the classifier gets calls that would run unasked in default mode.
func (p *Policy) MayBeStricterThanDefault() bool {
	return p.classifies() && (p.Sandbox.Approves || slices.ContainsFunc(p.Rules, func(rule *Rule) bool { return p.SetsAside(rule) != No }))
}

// SetsAside says whether auto mode passes over an allow rule: Yes, No or Unknown.
func (p *Policy) SetsAside(rule *Rule) Answer {
	switch {
	case rule.List != Allow:
		return No
	case p.ClassifiesAllShell && (rule.Tool == "Bash" || rule.Tool == "PowerShell"), rule.grantsShellInSkill():
		return Yes
	}
	return rule.leavesCodeOpen()
}

// grantsShellInSkill reports a rule that auto mode passes over however narrow it is (skill/in-auto).
func (r *Rule) grantsShellInSkill() bool {
	return r.OfSkill && (r.Tool == "Bash" || r.Tool == "PowerShell")
}

// leavesCodeOpen says whether the pattern grants any code: whether it leaves open
// what an interpreter or launcher is given (auto-rules/).
func (p *Pattern) leavesCodeOpen() Answer {
	return Answer(p.codeOpen.Get(func() uint32 { return uint32(p.findCodeOpen()) }))
}

func (p *Pattern) findCodeOpen() Answer {
	switch {
	case p.Kind != Command:
		return yesIf(p.Tool == "Bash" || p.Tool == "PowerShell" || p.Tool == "Agent" || p.Tool == "Monitor")
	case p.Form == Exact:
		return No
	}
	words := strings.Fields(string(p.fixed()))
	if p.Tool == "PowerShell" && len(words) > 0 {
		if answer := cmdletLeavesCodeOpen(words); answer != No {
			return answer
		}
	}
	for len(words) > 0 && (strings.Contains(words[0], "=") || schema.ProgramNamed(shell.ProgramName(words[0])).PassesOn) {
		n, _ := launch(append(slices.Clone(words), "command"))
		words = words[min(max(n, 1), len(words)):]
	}
	if len(words) == 0 {
		return Yes
	}
	start, _, wild := strings.Cut(words[0], "*")
	switch name := shell.ProgramName(words[0]); {
	case wild && strings.Contains(strings.Trim(start, "./"), "/"), wild && strings.HasSuffix(start, "/") && strings.Trim(start, "./") != "":
		return No // the scripts of one folder
	case wild && (len(strings.Trim(start, "./")) < 2 || schema.AnyProgram(shell.ProgramName(start), func(p *schema.Program) bool { return p.Interpreter || p.PassesOn })):
		return Yes
	case schema.ProgramNamed(name).Interpreter:
		return leavesProgramOpen(name, words[1:])
	case schema.ProgramNamed(name).PackageManager:
		runs := func(word string) bool {
			start, wild := strings.CutSuffix(word, "*")
			return runSubcommands.Has(word) || wild && start != "" && mayRun(start)
		}
		if at := slices.IndexFunc(words, runs); at > 0 {
			return leavesProgramOpen(name, words[at:])
		}
	}
	return No
}

// cmdletLeavesCodeOpen adds PowerShell's own ways of running code to those of Bash (powershell/auto).
func cmdletLeavesCodeOpen(words []string) Answer {
	name, _, wild := strings.Cut(words[0], "*")
	cmdlet := schema.CmdletNamed(name)
	switch open := len(words) == 1 || strings.ContainsAny(words[1][:1], "-/*"); {
	case cmdlet.RunsCode && open, name == "cmd" && len(words) == 2 && words[1] == "/c":
		return Yes
	case cmdlet.RunsCode, cmdlet.Wary, name == "&", name == ".", name == "cmd" && open, wild && (strings.HasPrefix(name, "invoke") || strings.HasPrefix(name, "start")),
		open && name != programOf(name) && schema.ProgramNamed(shell.ProgramName(name)).Interpreter:
		return Unknown
	}
	return No
}

// leavesProgramOpen says whether the words after an interpreter fail to name what it runs.
func leavesProgramOpen(interpreter string, words []string) Answer {
	picksByName := interpreter == "npx" || interpreter == "bunx"
	if len(words) > 0 && mayRun(strings.TrimSuffix(words[0], "*")) && (strings.HasSuffix(words[0], "*") || runSubcommands.Has(words[0])) {
		words, picksByName = words[1:], true
	}
	switch {
	case len(words) > 1 && words[0] == "-m" && strings.Contains(strings.Trim(words[1], ".*"), "."):
		return No // a module of the project's own
	case len(words) == 0, strings.ContainsAny(words[0][:1], `-*"'`), schema.ProgramNamed(shell.ProgramName(words[0])).Interpreter:
		return Yes
	case strings.Contains(words[0], "*") && !strings.Contains(words[0], "/") && !picksByName:
		if interpreter == "python" {
			return Yes
		}
		return Unknown
	}
	return No
}

// runSubcommands make a package manager or interpreter run what follows.
const runSubcommands schema.Words = "create dlx eval exec init node run run-script task x"

// mayRun reports whether one of runSubcommands starts this way.
func mayRun(start string) bool {
	return slices.ContainsFunc(strings.Fields(string(runSubcommands)), func(name string) bool {
		return strings.HasPrefix(name, strings.TrimRight(path.Base(start), "."+digits))
	})
}
