package permission

// A Problem is the reason why a rule does not do what it seems to.
// A pattern has at most one: the gravest.
type Problem uint8

// The problems come in four groups; see [Pattern.Skipped], [Pattern.Dead] and [Pattern.Doubtful].
const (
	NoProblem Problem = iota

	// Claude Code skips the rule when it loads the file.

	Blank               // "", " "
	Unclosed            // Bash(make
	TextAfterClose      // "Bash(make) "
	StrayParenthesis    // Bash)
	AmbiguousEscape     // Bash(a\(b)): escaped parentheses beside unbalanced ones
	EmptyParentheses    // Bash()
	LowerCaseName       // bash(make), make deploy
	EmptyPrefix         // Bash(:*)
	ColonStarInPath     // Read(src:*)
	MissingDomainPrefix // WebFetch(a.test)
	URLInWebFetch       // WebFetch(https://a.test), WebFetch(domain:https://a.test)
	WildcardInWebSearch // WebSearch(go *)
	MCPParentheses      // mcp__s(*); in allow, also mcp__s__t(id:1)
	LaterSyntax         // in an older release only; see [Pattern.Needs]
	NameWildcardInAllow // allow: Web*, mcp__*, mcp__s*
	lastSkipped         = NameWildcardInAllow
)

// The rule loads, but matches no call.
const (
	UnknownTool          Problem = lastSkipped + 1 + iota // Foo, BASH, "Bash make"
	RetiredTool                                           // MultiEdit, LS
	PathOnOtherTool                                       // Write(src/**), Glob(src/**), MultiEdit(src/**)
	SpecifierIgnored                                      // WebSearch(go docs), TodoWrite(x), Web*(x)
	ParameterInAllow                                      // allow: Agent(model:opus), Write(content:x)
	CdInAsk                                               // ask: Cd
	NameInAsk                                             // ask: Agent(Explore), Skill(deploy)
	BadName                                               // Agent(Ex*), Agent(Explore, Plan), Skill(ship now)
	BadMCPName                                            // mcp__my.srv, mcp__s__, mcp__s__.*
	PaddedCommand                                         // "Bash( make )"
	SpaceBeforeColonStar                                  // Bash(make :*)
	PipeInAllow                                           // allow: Bash(make | head)
	NeverApproved                                         // allow: Bash(make &), Bash((make))
	EmptyPath                                             // Read(/), Read(.), Read(~/)
	DotSegment                                            // Read(../a), Read(a/./b)
	BadBrackets                                           // Read([a), Read([z-a])
	BadEscape                                             // Read(a\?)
	WindowsPath                                           // Read(C:\a), Read(src\a)
	CommentPath                                           // allow: Read(#a)
	AnchoredException                                     // Read(!~/a), Read(!./a)
	BadDomain                                             // WebFetch(domain:a.test/docs), with a port, comma, space or leading dot
	lastDead             = BadDomain
)

// The rule matches only text that its author almost certainly did not mean.
const (
	MainInputAsParameter Problem = lastDead + 1 + iota // Bash(command:rm *), Read(file_path:a)
	JoinedRules                                        // Bash(a),Bash(b)
	LiteralStar                                        // Bash(make *:*)
	ColonStarInside                                    // Bash(make:* deploy)
	OperatorInPattern                                  // Bash(cd * && make), Bash(make > *): quoted text only
	ShellFragment                                      // Bash(done), Bash(do make)
	Braces                                             // Read({a,b}.txt)
	VariableInPath                                     // Read($HOME/a), Read(%USERPROFILE%/a)
	QuotedPath                                         // Read("a.txt")
	PaddedPath                                         // "Read( a.txt)"
	LoneTilde                                          // Read(~)
	NegatedBrackets                                    // Read([!a].txt), which matches a.txt
	lastDoubtful         = NegatedBrackets
)

// The rule works, but reaches more or less than it seems to.
const (
	WildcardBeforeSubcommand Problem = lastDoubtful + 1 + iota // allow: Bash(git * main)
	WildcardInVariable                                         // allow: Bash(FOO=* make)
	ColonStarInArgument                                        // Bash(curl localhost:*/x): a colon, then a wildcard
	PipeInRestriction                                          // ask, deny: Bash(curl * | sh) yields when each part is allowed
)

// Skipped reports whether Claude Code drops the rule when it loads the file.
func (p *Pattern) Skipped() bool { return p.Problem != NoProblem && p.Problem <= lastSkipped }

// Dead reports whether the rule matches no call. A skipped rule is dead.
func (p *Pattern) Dead() bool { return p.Problem.kills() }

func (p Problem) kills() bool { return p != NoProblem && p <= lastDead }

// Doubtful reports whether the rule can match, but almost certainly not what its author meant.
func (p *Pattern) Doubtful() bool { return p.Problem > lastDead && p.Problem <= lastDoubtful }
