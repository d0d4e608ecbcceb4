package schema

// A Behaviour is something that the newest release does, that older ones do not, and that is no fact about one key.
type Behaviour uint8

// The behaviours; see the table below.
const (
	LocalFileAtRoot Behaviour = iota
	GuardsCostFile
	BrokenPolicyStopsStart
	LostGuardsStopStart
	LostSandboxStopsStart

	ProjectCannotBypass
	UntrustedModeYields
	StartsInAutoMode
	AutoModeWithoutTerminal
	AutoModeOnlyInTerminal

	RulesTakeAnyParentheses
	RulesTakeInnerColonStar
	RulesTakeMCPParameters
	AllowedFolderIsAnchored
	RulesReachAddedFolders
	ReadRulesStopWrites
	RepeatsUndoExceptions

	RulesSeeInnerCommands
	RulesSeePastFolders
	RulesSeePastQuotes
	RulesSeePastXargs
	BrokenLinesAsk
	VariablesAsk
	LocalesAreChecked
	DocumentsAsk
	ElaborateLinesAsk
	MovingAsks
	XargsOnFilesAsks

	DiscardsAfterCd
	ChecksMorePaths
	PathRulesFollowCd
	ChecksEveryPath
	ReadsAfterCd
	SandboxKeepsPathRules
	CopiesUneditableFiles

	// Behaviours is how many there are.
	Behaviours
)

// The recordings from both sides of each release are in testdata/conformance/*-releases.jsonl.
var behaviours = [Behaviours]struct{ since, before string }{
	LocalFileAtRoot:        {"2.1.211", "a session in a subfolder does not read the local file at the repository's root"},
	GuardsCostFile:         {"2.1.257", "guard hooks that are no list, or where no hooks are read, do not cost the file"},
	BrokenPolicyStopsStart: {"2.1.259", "a managed file that cannot be read is ignored, and Claude Code starts without it"},
	LostGuardsStopStart:    {"2.1.285", "Claude Code starts although a malformed guard hook was its only policy"},
	LostSandboxStopsStart:  {"2.1.323", "Claude Code starts although it drops a --settings file that turns the sandbox on"},

	ProjectCannotBypass:     {"2.1.257", "a project or local file can choose bypassPermissions mode"},
	UntrustedModeYields:     {"2.1.336", "an ignored mode in a project or local file keeps the user's from applying"},
	StartsInAutoMode:        {"2.1.283", "a terminal starts in the default mode, not in auto mode, if no file chooses"},
	AutoModeWithoutTerminal: {"2.1.285", "claude -p and SDK hosts start in the default mode if no file chooses"},
	AutoModeOnlyInTerminal:  {"2.1.302", "claude -p and SDK hosts start in auto mode too, back to 2.1.285"},

	RulesTakeAnyParentheses: {"2.1.260", "a rule whose inner parentheses are empty or do not balance is skipped"},
	RulesTakeInnerColonStar: {"2.1.282", "a Bash rule with :* before its end is skipped"},
	RulesTakeMCPParameters:  {"2.1.352", "a rule for a parameter of an MCP tool is skipped"},
	AllowedFolderIsAnchored: {"2.1.213", "an allow rule such as Edit(src/**) matches a folder of that name at any depth"},
	RulesReachAddedFolders:  {"2.1.324", "relative ask and deny rules do not reach into additional directories"},
	RepeatsUndoExceptions:   {"2.1.269", "a path rule that is repeated after a ! exception does not undo it"},
	ReadRulesStopWrites:     {"2.1.228", "a rule that denies reading a file does not stop the Write tool"},

	RulesSeeInnerCommands: {"2.1.257", "ask and deny rules miss many commands in subshells, substitutions and loops, and whole pipelines"},
	RulesSeePastFolders:   {"2.1.309", "ask and deny rules miss a program that is written with its folder, or behind time -p"},
	RulesSeePastQuotes:    {"2.1.319", "ask and deny rules miss a command with quoted arguments, or behind a redirection"},
	RulesSeePastXargs:     {"2.1.339", "ask and deny rules miss what xargs runs if it has options, and exact ones always"},
	BrokenLinesAsk:        {"2.1.309", "wildcard rules approve some lines that have a syntax error"},
	VariablesAsk:          {"2.1.311", "more lines that set or use a variable are approved"},
	LocalesAreChecked:     {"2.1.319", "allow rules match past LANG, LC_ALL and LC_CTYPE, whatever their value"},
	DocumentsAsk:          {"2.1.336", "more lines with a here-document or a tab are approved"},
	ElaborateLinesAsk:     {"2.1.347", "an SDK host needs no rule for a read-only command beside a comment, line break or variable"},
	MovingAsks:            {"2.1.340", "acceptEdits mode approves mv"},
	XargsOnFilesAsks:      {"2.1.347", "xargs may hand files to a program that reads or writes them without a prompt"},

	DiscardsAfterCd:       {"2.1.207", "a redirection to /dev/null asks in a line with cd"},
	ChecksMorePaths:       {"2.1.257", "path rules miss input redirections, and what cp, mv, sed and xargs grep read"},
	PathRulesFollowCd:     {"2.1.259", "path rules miss many paths after cd"},
	ChecksEveryPath:       {"2.1.309", "path rules miss a path in a subshell, or after one that asks"},
	ReadsAfterCd:          {"2.1.354", "with a Read deny rule, a read-only line asks if it has cd and a pipe or semicolon, back to 2.1.257"},
	SandboxKeepsPathRules: {"2.1.345", "the sandbox approves commands that name a denied file, and only the sandbox itself stops them"},
	CopiesUneditableFiles: {"2.1.326", "a rule that denies editing a file denies copying it too"},
}

// Since returns the first release that has the behaviour.
func (b Behaviour) Since() string { return behaviours[b].since }

// Before says what the releases before that do.
func (b Behaviour) Before() string { return behaviours[b].before }

// In reports whether a release has the behaviour. The release "" is the newest.
func (b Behaviour) In(version string) bool { return !Predates(version, b.Since()) }
