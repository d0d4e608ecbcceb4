package rules

import (
	"slices"
	"strings"

	"settings-ls/analysis/display"
	"settings-ls/analysis/lint"
	"settings-ls/analysis/permission"
	"settings-ls/analysis/settings"
	"settings-ls/schema"
)

var deadCommand = &lint.Check{
	ID:       "dead-command-rule",
	Severity: lint.Error,
	Kinds:    settings.RuleKinds,
	Summary:  "A `Bash` rule cannot match the commands that it describes.",
	Why: "Only `*` is special in a command pattern, and `:*` only at the very end, where it makes other stars literal. Claude Code splits a line at " +
		"`&&`, `;` and `|` and removes redirections before it matches the parts. " + flawSeverities + " Leftovers of saved approvals, such as `Bash(done)`, get an info.",
	Bad:  lint.Example{Project: `{ "permissions": { "deny": ["Bash(make:* deploy)"] } }`},
	Good: lint.Example{Project: `{ "permissions": { "deny": ["Bash(make * deploy)"] } }`},
	Run:  reportFlaws(commandFlaw),
}

const fragmentCause = "it is a piece of a longer shell command, and Claude Code matches the commands inside"

var flawedCommand = newTrait(func(rule *permission.Rule) bool {
	return rule.Kind == permission.Command && commandPatternFlaw(rule) != nil
})

func commandPatternFlaw(rule *permission.Rule) *flaw {
	if rule.Param != "" {
		return nil
	}
	if f := foreignCommandSyntax(rule); f != nil || !rule.Dead() && !rule.Doubtful() {
		return f
	}
	f, inner := &flaw{kind: commandFlaw}, written(rule)
	prefix := strings.TrimSuffix(inner, ":*")
	switch rule.Problem {
	case permission.PaddedCommand:
		f.cause, f.meant, f.certain = "the spaces around the command are matched too", rulesFor(rule.Name, strings.TrimSpace(inner)), true
	case permission.SpaceBeforeColonStar:
		f.cause, f.meant, f.certain = "a space before `:*` makes it look for two spaces", rulesFor(rule.Name, strings.TrimSpace(prefix)+" *"), true
	case permission.LiteralStar:
		return literalStar(rule, prefix)
	case permission.ColonStarInside:
		f.cause, f.meant = "`:*` is special only at the end, so here the command must contain the colon", rulesFor(rule.Name, colonStarsToStars(inner))
		if before, ok := strings.CutSuffix(inner, ":* *"); ok && strings.Contains(before, " ") {
			f.effect, f.limit = "this rule matches only commands that contain "+display.Code(lastWord(before)+":")+" and a further argument", lint.Info
			f.meant = rulesFor(rule.Name, before+"*")
		}
	case permission.PipeInAllow:
		f.cause, f.remedy = "Claude Code approves each side of a pipe by itself", "allow each command in a rule of its own"
		f.limit, f.idle = lint.Info, true
	case permission.NeverApproved:
		f.cause, f.limit, f.idle = "Claude Code always asks about a subshell or a background command", lint.Info, true
	case permission.OperatorInPattern:
		f.cause, f.remedy = "Claude Code judges each command of a line by itself, so a rule with `*` cannot span `|`, `&&` or `;`", "write a rule for each command"
		if rule.List != permission.Allow { // it does match a stage of a pipeline
			f.effect = "this rule misses commands that it describes"
		}
		if strings.ContainsAny(inner, "<>") {
			f.cause, f.remedy = "a rule with `*` never sees a command's `>` or `<` part", "leave that part out, and use an `Edit` rule for the file"
		}
	case permission.ShellFragment:
		f.cause, f.limit, f.idle = fragmentCause, lint.Info, rule.List == permission.Allow
	}
	return f
}

// literalStar explains a star before a final ":*". It still matches a glob that is typed so, as in "rm -rf /*".
func literalStar(rule *permission.Rule, prefix string) *flaw {
	f := &flaw{kind: commandFlaw, cause: "in a rule that ends in `:*`, an earlier `*` is no wildcard"}
	word, grants := lastWord(prefix), rule.List == permission.Allow
	wholeFolder := strings.HasSuffix(word, "/*")
	if strings.Count(prefix, "*") == 1 && (wholeFolder || !grants && (strings.HasPrefix(word, "*") || strings.Contains(word, "/*"))) {
		f.effect = "this rule matches only commands with " + display.Code(word) + " itself, star and all"
		if grants || lint.IsAmong(word, "/*", "~/*") {
			f.limit = lint.Info // that may be the very command that is meant
		}
	}
	if prefix = colonStarsToStars(prefix); strings.HasSuffix(prefix, "*") || strings.HasSuffix(prefix, "/") {
		f.meant = rulesFor(rule.Name, strings.TrimSuffix(prefix, "*")+"*")
	} else {
		// After another star, a final " *" is no longer optional.
		f.meant = rulesFor(rule.Name, prefix, prefix+" *")
	}
	return f
}

// unlessItHolds drops the flaw of a restriction with an operator that stops its command all the same: Claude Code
// tries it on the whole line before it asks, and a leading redirection is part of a command (mistake/operators-in-deny).
// It lowers the flaw where other rules do the job.
func (d *ruleDoctor) unlessItHolds(rule *permission.Rule, f *flaw) *flaw {
	if f == nil || rule.Problem != permission.OperatorInPattern || rule.Tool != "Bash" {
		return f
	}
	decision := d.Snapshot.Policy().Decide(bashCall(rule.Specifier))
	switch by := decision.Rule; {
	case rule.List == permission.Allow:
		if decision.Decision == permission.Allowed && by != nil && by.Span.File == d.File {
			f.limit, f.idle = lint.Info, true
		}
	case by == rule, strings.HasPrefix(rule.Specifier, ">"), strings.HasSuffix(rule.Specifier, " &"):
		return nil
	case by != nil && by.List >= rule.List:
		f.limit = lint.Info
	}
	return f
}

func colonStarsToStars(text string) string {
	return strings.NewReplacer(" :*", " *", ":* *", " *", ":*", " *").Replace(text)
}

func lastWord(text string) string { return text[strings.LastIndexByte(text, ' ')+1:] }

// foreignCommandSyntax finds the notations of other pattern languages. They
// compile, but match only their own text (mistake/foreign-command-syntax).
func foreignCommandSyntax(rule *permission.Rule) *flaw {
	text := commandText(rule)
	if rule.Form == permission.Prefix {
		if f := gluedPrefix(rule, text); f != nil {
			return f
		}
	}
	if text == "" || !hasPunctuation(text) || rule.Tool != "Bash" {
		return nil
	}
	f, inner := &flaw{kind: commandFlaw}, written(rule)
	program, arguments, _ := strings.Cut(text, " ")
	name, afterColon, _ := strings.Cut(program, ":")
	subcommand, _, _ := strings.Cut(arguments, " ")
	switch list := listedCommands(inner); {
	case strings.HasPrefix(text, "__NEW_LINE_") || text[0] == '#' && !strings.Contains(text, "\n"):
		f.cause, f.limit, f.idle = "it is a leftover of a saved multi-line command", lint.Info, true
	case text[0] == '!' && len(program) > 1:
		f.cause, f.remedy = "`!` makes exceptions for paths only", "put the command in `ask` or `deny`, or narrow the other rule"
	case text[0] == '^', schema.ProgramNamed(program).Subcommands && (strings.HasSuffix(subcommand, ".*") || strings.HasSuffix(subcommand, ".+")):
		f.cause, f.remedy = "rules are not regular expressions", "use `*` for any text"
		f.meant = rulesFor(rule.Name, strings.NewReplacer(".*", "*", ".+", "*", `\s+`, " ").Replace(strings.TrimSuffix(strings.TrimPrefix(inner, "^"), "$")))
	case isQuotedCommand(text): // mistake/quoted-and-unexpanded
		f.cause, f.meant = "the quotes count as part of the command", rulesFor(rule.Name, strings.ReplaceAll(inner, text[:1], ""))
	case strings.Contains(text, "\n"):
		return nil // a saved script, in which anything may appear
	case strings.Contains(text, "$CLAUDE_PROJECT_DIR") || strings.Contains(text, "${CLAUDE_") || strings.HasPrefix(text, "$HOME/"):
		f.effect, f.cause = "this rule misses the command with its path written out", "variables are not expanded in rules"
		f.remedy, f.limit = "write the path as Claude types it, such as `./scripts/test.sh`", lint.Info
	case arguments == "" && lint.IsOneOf(strings.TrimRight(strings.TrimPrefix(program, "./"), ".*"), ".env .env.local"):
		f.cause, f.meant = "a `Bash` rule matches whole commands, not the files that they name", rulesFor("Read", text)
	case program == "for" && rule.Form != permission.Prefix && strings.Contains(arguments, " in ") && !strings.ContainsAny(text, ";\n"):
		f.cause, f.limit, f.idle = fragmentCause, lint.Info, rule.List == permission.Allow
	case list != nil:
		f.cause, f.meant = "a rule holds one pattern, not a list", rulesFor(rule.Name, list...)
	case afterColon != "" && slices.Contains(schema.LookupTool(rule.Tool).Parameters, name):
		f.kind, f.cause = specifierFlaw, "only ask and deny rules can match a parameter"
	case afterColon != "" && len(name) > 1 && !isSpelledOut(name) && !strings.HasPrefix(afterColon, "/") && rule.Problem != permission.ColonStarInside:
		f.cause = "the command would have to start with " + display.Code(name+":")
		f.meant = rulesFor(rule.Name, strings.ReplaceAll(program, ":", " ")+strings.TrimPrefix(inner, program))
	case takesNoColon(program) && strings.Contains(subcommand, ":") && !strings.ContainsAny(subcommand, "=/") && rule.Problem == permission.NoProblem:
		f.cause = "the command would have to contain " + display.Code(subcommand) + ", colon and all"
		f.meant = rulesFor(rule.Name, strings.Replace(inner, subcommand, strings.ReplaceAll(subcommand, ":", " "), 1))
		if pushed, ok := strings.CutPrefix(text, "git push:"); ok && !strings.ContainsAny(pushed, ": ") && pushed != "origin" && !strings.HasPrefix(pushed, "-") {
			f.meant = rulesFor(rule.Name, "git push * "+pushed) // a remote comes before the branch
		}
	case isAlternation(program), isAlternation(subcommand) && schema.ProgramNamed(program).Subcommands:
		f.cause, f.meant = "rules have no alternatives", rulesFor(rule.Name, expandAlternatives(inner)...)
	default:
		return nil
	}
	return f
}

// takesNoColon reports whether a program's subcommands are its own, unlike the scripts of "yarn test:unit".
func takesNoColon(program string) bool {
	known := schema.ProgramNamed(program)
	return known.Subcommands && !known.TakesScriptName && program != "make"
}

// hasPunctuation is the quick test that spares most rules the search for foreign syntax.
func hasPunctuation(text string) bool {
	for i := range len(text) {
		if punctuation[text[i]] {
			return true
		}
	}
	return false
}

var punctuation = [256]bool{'_': true, '#': true, '!': true, '^': true, '.': true, ',': true, ':': true, '|': true, '$': true, '"': true, '\'': true}

// isQuotedCommand tells "make lint" from the quoted path of a program.
func isQuotedCommand(text string) bool {
	return (text[0] == '"' || text[0] == '\'') && strings.IndexByte(text[1:], text[0]) == len(text)-2 &&
		strings.Contains(text, " ") && !strings.ContainsAny(text, `/\$`)
}

// gluedPrefix finds a prefix that stops inside a word, although ":*" needs a space after it.
func gluedPrefix(rule *permission.Rule, prefix string) *flaw {
	switch end := prefix[len(prefix)-1]; end {
	case '-', '=', '/', ':':
		word := lastWord(prefix)
		// "-" and "--" are whole arguments, and a folder may be: Claude Code itself saves "pytest tests/:*".
		folder := end == '/' && word != prefix && !strings.Contains(word, "://")
		if rule.Problem != permission.NoProblem || strings.Trim(word, "-") == "" || strings.HasSuffix(word, ";:") || folder && rule.List == permission.Allow {
			return nil
		}
		f := &flaw{
			kind: commandFlaw, effect: "this rule misses anything joined to " + display.Code(word),
			cause: "`:*` matches only further words, after a space", meant: rulesFor(rule.Name, strings.TrimRight(strings.TrimSuffix(written(rule), "*"), ":")+"*"),
		}
		if folder {
			f.limit = lint.Info
		}
		return f
	}
	return nil
}

// listedCommands splits "git add:*, git commit:*". It returns nil for one command that has a comma.
func listedCommands(text string) []string {
	if !strings.Contains(text, ",") || strings.ContainsAny(text, `"'{(`) {
		return nil
	}
	pieces := strings.Split(text, ",")
	program, _, _ := strings.Cut(text, " ")
	for i, piece := range pieces {
		piece = strings.TrimSpace(piece)
		isPattern := strings.HasSuffix(piece, ":*") || strings.HasSuffix(piece, " *")
		if strings.HasPrefix(piece, "-") || !isPattern && !strings.HasPrefix(piece, program+" ") && !schema.ProgramNamed(piece).Subcommands {
			return nil
		}
		pieces[i] = piece
	}
	return pieces
}

func isAlternation(word string) bool {
	return strings.HasPrefix(word, "{") && strings.Contains(word, ",") && strings.HasSuffix(word, "}") ||
		strings.HasPrefix(word, "(") && strings.Contains(word, "|") && strings.HasSuffix(word, ")")
}

// expandAlternatives writes out the first {a,b} or (a|b) in text. It returns nil if there is none.
func expandAlternatives(text string) []string {
	for _, marks := range []string{"{,}", "(|)"} {
		before, rest, _ := strings.Cut(text, marks[:1])
		options, after, closed := strings.Cut(rest, marks[2:])
		if !closed || !strings.Contains(options, marks[1:2]) || strings.Contains(options, marks[:1]) {
			continue
		}
		texts := strings.Split(options, marks[1:2])
		for i, option := range texts {
			texts[i] = strings.TrimSuffix(before, "@") + strings.TrimSpace(option) + after
		}
		return texts
	}
	return nil
}
