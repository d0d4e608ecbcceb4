package permission

import (
	"slices"
	"strings"
)

func (p *Policy) compareCommands(broad, narrow *Rule) Answer {
	contained := broad.containsCommand(narrow.glob) && broad.containsCommand(narrow.fixed())
	// sameText: broad matches, with the same rank, the command that narrow spells out.
	sameText := narrow.Form != Wildcard && broad.equals(narrow.fixed())
	if sameText && broad.List == Allow && broad.Tool == "Bash" && broad.Form != narrow.Form {
		sameText = narrow.fixedReading().obstacle() == "" && narrow.fixedReading().Doubt == "" // mistake/prefix-is-not-exact
	}
	switch {
	case broad.Tool == "PowerShell" && narrow.Text != broad.Text:
		return min(yesIf(contained), compareCmdlets(broad, narrow))
	case contained && (sameText || narrow.Text == broad.Text):
		return Yes
	case broad.List == Allow:
		return allowCovers(broad, narrow, contained)
	case broad.List != narrow.List:
		return overrides(broad, narrow, contained)
	case !contained:
		return No
	case narrow.Form != Wildcard && (!narrow.fixedReading().plain() || p.rankMatters(narrow)):
		return Unknown
	}
	return Yes
}

// plain reports whether the line is one command and nothing else.
func (r *reading) plain() bool {
	return len(r.Commands) == 1 && r.Commands[0].Text(0) == r.Text
}

func allowCovers(broad, narrow *Rule, contained bool) Answer {
	if broad.Form == Exact || narrow.Form != Exact && !contained {
		return No
	}
	if narrow.Form != Exact && (broad.scriptWord() > 0 || broad.leavesScript(narrow.glob)) {
		return Unknown
	}
	if narrow.Form == Wildcard {
		return Yes
	}
	// An exact rule approves what a wildcard still asks for (tidy/exact-beside-wildcard).
	line := narrow.fixedReading()
	if !line.single() {
		return No
	}
	// Only the innermost spelling is certain to be seen however the command is wrapped.
	spellings := line.parts[0].allow
	return yesIf(len(spellings) > 0 && (broad.approves(spellings[len(spellings)-1]) || contained && line.plain() && broad.approves(narrow.fixed())))
}

// overrides compares rules of different lists. Ask and deny rules see more
// spellings of a command than allow rules do, so containment is enough for a wildcard.
func overrides(broad, narrow *Rule, contained bool) Answer {
	if narrow.Form == Wildcard && (contained || !narrow.optionalTail()) {
		return yesIf(contained)
	}
	line := narrow.fixedReading()
	if narrow.Form != Exact && !contained {
		contained = line.plain() && line.Obstacle == "" && slices.ContainsFunc(line.parts[0].restrict, func(spelling glob) bool {
			return broad.containsCommand(spelling) && broad.containsCommand(spelling+" *")
		})
		if !contained || narrow.Form == Wildcard {
			return yesIf(contained)
		}
	}
	// What is left is the one command that narrow spells out.
	matched := false
	for _, part := range line.parts {
		// An exact allow beats an ask on its parts (precedence/exact-allow-vs-space-star/ask).
		matched = matched || (broad.List == Deny || len(line.parts) == 1) && slices.ContainsFunc(part.restrict, broad.containsCommand)
	}
	if narrow.List == Ask {
		// An exact ask beats a wildcard deny (precedence/exact-ask-vs-wild-deny).
		matched = matched && line.plain() && slices.ContainsFunc(line.parts[0].restrict, broad.equals)
	}
	switch {
	case matched:
		return Yes
	case narrow.Form == Prefix:
		return Partly
	}
	return No
}

// Undercut returns a deny rule that this ask rule defeats, or nil. Where an ask
// rule spells out the whole command and the deny rule needs a wildcard to match
// it, Claude Code asks (precedence/exact-ask-vs-wild-deny).
func (p *Policy) Undercut(ask *Rule) *Rule {
	if ask.List != Ask || !ask.SpellsOut() {
		return nil
	}
	var undercut *Rule
	x := p.indexed()
	for position := range x.candidates(&ask.terms, noTerms) {
		deny := x.rules[position]
		if deny.List != Deny || deny.Kind != Command && !deny.names("Bash") {
			continue
		}
		line := ask.fixedReading()
		if deny.Kind == WholeTool || !line.single() || !line.plain() {
			return nil
		}
		switch spellings := line.parts[0].restrict; {
		case deny.Tool != "Bash":
		case slices.ContainsFunc(spellings, deny.equals):
			return nil
		case slices.ContainsFunc(spellings, deny.containsCommand):
			undercut = deny
		}
	}
	return undercut
}

// rankMatters reports whether an ask or deny rule that spells out a command
// does something that a wildcard of the same list would not.
func (p *Policy) rankMatters(rule *Rule) bool {
	if rule.List == Ask {
		return p.Undercut(rule) != nil
	}
	x := p.indexed()
	x.findExactAsks.Do(func() {
		x.exactAsks = map[glob]bool{}
		for _, ask := range p.Rules {
			if ask.List == Ask && ask.Kind == Command && ask.Form != Wildcard {
				x.exactAsks[lastWord(ask.fixed())] = true
			}
		}
	})
	// Two spellings of one command end in the same word.
	return x.exactAsks[lastWord(rule.fixed())]
}

func lastWord(command glob) glob {
	text := strings.Trim(string(command), `"'`)
	return glob(text[strings.LastIndexAny(text, ` /"'`)+1:])
}
