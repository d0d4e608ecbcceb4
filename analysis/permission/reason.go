package permission

// A Reason is the ground for a decision. Its String method has the words.
type Reason struct {
	Code ReasonCode
	// Detail is the path, program, mode or rule that the code is about, if any. It is not masked.
	Detail string
	// Answerer is what takes the place of the prompt that the code calls for.
	Answerer Answerer
}

// An Answerer settles a prompt in place of the user.
type Answerer uint8

// The answerers. Zero leaves the prompt to the user.
const (
	ByDontAskMode Answerer = iota + 1
	ByClassifier
	BySafetyCheck
)

// A ReasonCode names one ground. Zero stands for none.
type ReasonCode uint8

// The grounds, by subject.
const (
	_ ReasonCode = iota

	// Rules.
	AllowRule
	AskRule
	DenyRule
	NoRule
	BypassMode
	RuleSetAside
	MissingTool

	// Tools other than the shell and the file tools.
	HarmlessTool
	PreapprovedHost
	Subagent
	SkillGrantsNothing
	SkillGrantsTools

	// File tools.
	ReadInside
	ReadOutside
	ReadInAutoMode
	EditImpliesRead
	UnreadableFile
	EditInPlanMode
	EditAccepted
	ProtectedPath
	InternalFile
	AmbiguousName
	NetworkPath

	// Shell commands.
	AllPartsAllowed
	NoProgram
	ReadOnlyCommand
	ReadOnlyInElaborateLine
	FileCommandAccepted
	Backgrounded
	Subshell
	OpaqueLine
	EndlessDocument
	CdToStart
	CdTwice
	CdTwoFolders
	GitAfterCd
	GitInMadeRepository
	Sandboxed
	AssignsInSandbox
	LeavesSandbox

	// The paths in shell commands.
	RedirectAfterCd
	WriteAfterCd
	RelativeAfterCd
	CopyWithOptions
	UnclearPath
	PathAllowed
	ReadsDenied
	WritesDenied
	ReadsOutside
	WritesOutside
	WritesInside
	WritesGlob
	CriticalRemoval

	// PowerShell.
	OpaquePowerShell
	BrokenPowerShell
	ExpressionStatement
	VariableArgument
	SystemRemoval

	// Hooks.
	HookAllows
	HookAsks
	HookDefers
	HookDenies
	HookBreaksInput
	HookRacesHost
	UnknownHookAnswer
	UnsureHookAnswers
	UnsureHookReach

	// What the files do not show.
	MaybeSetAside
	MaybePreapproved
	MaybeInternal
	UnreadSkill
	UnmodelledInput
	UnreadPowerShell
	UnmeasuredArguments
	UnsureObjection
	UnmeasuredOption
	UnsurePWD
	UnsureDrive
	UnsureShare
	UnseenDirectory
	UnsureSyntax
	UnsureExclusion
	UnsureInSandbox
	OlderRelease

	reasonCodes // how many there are
)
