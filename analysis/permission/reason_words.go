package permission

import "strings"

// String returns a clause in plain words, such as "a deny rule matches".
func (r Reason) String() string {
	clause := strings.Replace(reasonWords[r.Code], "%s", r.Detail, 1)
	switch r.Answerer {
	case ByDontAskMode:
		return clause + ", and dontAsk mode turns the prompt into a denial"
	case ByClassifier:
		return clause + ", so auto mode's classifier decides"
	case BySafetyCheck:
		return clause + ", and auto mode denies it instead"
	}
	return clause
}

// In reasonWords, %s stands for the detail.
var reasonWords = [reasonCodes]string{
	AllowRule:    "an allow rule matches",
	AskRule:      "an ask rule matches",
	DenyRule:     "a deny rule matches",
	NoRule:       "no rule allows it",
	RuleSetAside: "auto mode sets aside %s",
	MissingTool:  "the agent does not have the tool %s",
	BypassMode:   "bypassPermissions mode allows what no rule stops",

	HarmlessTool:       "%s needs no approval",
	PreapprovedHost:    "the host is preapproved",
	Subagent:           "subagents need no approval",
	SkillGrantsNothing: "the skill grants no tools, so it needs no approval",
	SkillGrantsTools:   "the skill grants tools, and no rule allows it",

	ReadInside:      "reading in a working directory needs no approval",
	ReadOutside:     "the file is outside the working directories, and no rule allows reading it",
	ReadInAutoMode:  "auto mode allows reading",
	EditImpliesRead: "a rule that allows editing a file allows reading it",
	UnreadableFile:  "a rule that denies reading a file denies changing it too",
	EditInPlanMode:  "plan mode asks before any edit",
	EditAccepted:    "%s mode allows edits in a working directory",
	ProtectedPath:   "%s is protected, so writing there asks whatever the allow rules say",
	InternalFile:    "the file is Claude Code's own",
	AmbiguousName:   "Windows could take the name %s for another, so reading it asks on every system",
	NetworkPath:     "%s could be a network path, which asks whatever the allow rules say",

	AllPartsAllowed:         "every part is allowed",
	NoProgram:               "it runs no program",
	ReadOnlyCommand:         "it is a read-only command",
	ReadOnlyInElaborateLine: "on an SDK host, a read-only command needs a rule beside a line break, loop, comment, variable or the like",
	FileCommandAccepted:     "%s mode allows this file command in a working directory",
	Sandboxed:               "it runs in the sandbox, which needs no approval",
	AssignsInSandbox:        "with the sandbox on, a line that sets a shell variable, as a for loop does, needs a bare Bash rule",
	LeavesSandbox:           "only a rule for each of its commands lets it leave the sandbox",
	Backgrounded:            "a command that & puts in the background asks even when it is allowed",
	Subshell:                "only a bare Bash rule can approve a subshell or command group",
	OpaqueLine:              "only a bare Bash rule, or one for this exact command, can approve %s",
	EndlessDocument:         "a here-document that does not end, inside a substitution, asks whatever the allow rules say",
	CdToStart:               "it changes to the start folder",
	CdTwice:                 "a command that changes folder more than once asks",
	CdTwoFolders:            "cd with two folders asks",
	GitAfterCd:              "git after a change of folder asks, since it could run that folder's hooks",
	GitInMadeRepository:     "git after writing files that make a folder look like a repository asks",

	RedirectAfterCd: "a redirection after a change of folder asks",
	WriteAfterCd:    "a command that writes files after a change of folder asks",
	RelativeAfterCd: "with a Read deny rule in force, a relative path asks in a line with cd, unless the line is cd ./folder && … with no other operator",
	CopyWithOptions: "%s with options asks, since they can change which files it touches",
	UnclearPath:     "where %s leads cannot be told from the text",
	PathAllowed:     "a rule allows %s",
	ReadsDenied:     "it reads %s, which a deny rule matches",
	WritesDenied:    "it writes %s, which a deny rule matches",
	ReadsOutside:    "it reads %s, which is outside the working directories and which no Read rule allows",
	WritesOutside:   "it writes %s, which is outside the working directories and which no Edit rule allows",
	WritesInside:    "it writes %s, which no Edit rule allows",
	WritesGlob:      "it writes to a glob, %s",
	CriticalRemoval: "removing %s asks whatever the allow rules say",

	OpaquePowerShell:    "only a bare PowerShell rule can approve %s",
	BrokenPowerShell:    "PowerShell cannot parse it",
	ExpressionStatement: "a statement that is no command needs a rule for the exact line",
	VariableArgument:    "a variable as an argument needs a rule for the exact line",
	SystemRemoval:       "Remove-Item on %s is refused in every mode",

	HookAllows:        "a %s hook allows it",
	HookAsks:          "a %s hook asks",
	HookDefers:        "a %s hook ends the run, and leaves the call to the host",
	HookDenies:        "a %s hook denies it",
	HookBreaksInput:   "a hook's updatedInput replaces the whole input and has no text for %s, so the call is refused",
	HookRacesHost:     "the host is asked while the %s hooks run, and the first answer counts",
	UnknownHookAnswer: "it depends on a %s hook whose answer is not known",
	UnsureHookAnswers: "it depends on which %s hooks answer, and in what order",
	UnsureHookReach:   "whether a %s hook can decide this call depends on what the files do not show",

	MaybeSetAside:       "auto mode may set aside %s, and then its classifier decides",
	MaybePreapproved:    "no rule matches, so it asks unless the host is on Claude Code's unpublished list of documentation sites",
	MaybeInternal:       "Claude Code uses its own memory, plan and scratch files unprompted, and which those are depends on the session",
	UnreadSkill:         "the skill asks if it grants tools, and its definition is not among the files that were read, or is unusual",
	UnmodelledInput:     "whether %s prompts depends on its input, which is not modelled",
	UnreadPowerShell:    "settings-ls does not read PowerShell with %s",
	UnmeasuredArguments: "what Claude Code makes of %s has not been measured",
	UnsureObjection:     "a bare PowerShell rule approves some writes to protected paths, and whether this is one has not been measured",
	UnmeasuredOption:    "whether Claude Code counts %s as read-only has not been measured",
	UnsurePWD:           "Claude Code does not always follow $PWD in a path",
	UnsureDrive:         "%s names no drive, so it depends on what the disk holds",
	UnsureShare:         "how Claude Code treats a project on a network share has not been measured",
	UnseenDirectory:     "%s is a working directory only if it exists on that machine",
	UnsureExclusion:     "Claude Code keeps some such lines in the sandbox, although an exclusion matches",
	UnsureInSandbox:     "the sandbox approves only some lines with %s",
	OlderRelease:        "%s",
	UnsureSyntax:        "%s",
}
