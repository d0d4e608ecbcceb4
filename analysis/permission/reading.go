package permission

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"settings-ls/analysis/lazy"
	"settings-ls/analysis/shell"
	"settings-ls/schema"
)

// A reading is a parsed command line, with the spellings that rules are matched against.
type reading struct {
	*shell.Line
	// version is the release that the spellings are for; "" means the newest.
	version string
	// whole is the line as one text, and joined the same without redirections.
	whole, joined spellings
	// parts has an entry for each of the line's Commands.
	parts []spellings
}

// spellings are the texts that stand for one command. Ask and deny rules see
// through more disguises than allow rules do.
type spellings struct {
	allow, restrict []glob
	// underXargs is what a leading xargs runs, which allow rules that end in a wildcard see.
	underXargs glob
	// wildOnly are spellings that older releases try only on ask and deny rules with a wildcard.
	wildOnly []glob
	// exactOnly is set where wildcards do not apply.
	exactOnly bool
}

func (s spellings) of(list List) []glob {
	if list == Allow {
		return s.allow
	}
	return s.restrict
}

func addSpelling(to []glob, text string) []glob {
	if spelling := literal(text); text != "" && !slices.Contains(to, spelling) {
		return append(to, spelling)
	}
	return to
}

// recentReading is there because explaining one call decides it many times, and an audit decides the same calls in each project.
var recentReading = lazy.Recent(1024, func(key [2]string) *reading { return newReading(key[0], key[1]) })

func read(text string) *reading { return readIn("", text) }

func readIn(version, text string) *reading {
	if version == schema.ClaudeCodeVersion {
		version = ""
	}
	return recentReading([2]string{version, text})
}

func newReading(version, text string) *reading {
	r := &reading{Line: shell.Parse(text), version: version}
	for _, command := range r.Commands {
		r.parts = append(r.parts, spell(version, command))
	}
	r.joined = r.spellWhole(spellings{}, r.Joined)
	if r.Grouped {
		r.joined = r.spellWhole(r.joined, r.Text)
	}
	r.whole = r.spellWhole(spellings{exactOnly: true}, r.Text)
	if r.Obstacle == "" {
		r.whole = r.spellWhole(r.whole, r.Joined)
	}
	return r
}

// spellWhole adds the text of the whole line, with its first command spelled in each way.
func (r *reading) spellWhole(s spellings, text string) spellings {
	s.allow, s.restrict = addSpelling(s.allow, text), addSpelling(s.restrict, text)
	if len(r.Commands) == 0 {
		return s
	}
	if rest, ok := strings.CutPrefix(text, r.Commands[0].Text(0)); ok {
		for _, first := range r.parts[0].allow {
			s.allow = addSpelling(s.allow, first.fill("")+rest)
		}
		for _, first := range r.parts[0].restrict {
			s.restrict = addSpelling(s.restrict, first.fill("")+rest)
		}
	}
	return s
}

// obstacle names what keeps wildcard rules from approving the line, if anything does.
func (r *reading) obstacle() string {
	if what := cmp.Or(r.Obstacle, r.Caveat); what != "" {
		return what
	}
	for _, command := range r.Commands {
		if what := danger(command); what != "" {
			return what
		}
	}
	return ""
}

// single reports whether the line is one command, which wildcard rules can approve.
func (r *reading) single() bool {
	return len(r.Commands) == 1 && !r.Grouped && !r.Background && r.Doubt == "" && r.obstacle() == ""
}

// maxLaunchers bounds the spellings of one command.
const maxLaunchers = 16

func spell(version string, command *shell.Command) spellings {
	var s spellings
	for _, start := range []int{0, allowStart(command)} {
		if start < len(command.Words) {
			s.allow = addSpelling(s.allow, command.Before+command.Text(start)+command.After)
			s.allow = addSpelling(s.allow, command.Before+rebuiltText(command, start)+command.After)
		}
	}
	if n := len(s.allow); n > 0 {
		if inner, ok := strings.CutPrefix(collapseBlanks(string(s.allow[n-1])), "xargs "); ok {
			s.underXargs = glob(inner)
		}
	}
	if command.Assignments == len(command.Words) {
		s.restrict = addSpelling(nil, command.Redirection) // mistake/bare-redirection
		return s
	}
	s.restrict = slices.Clone(s.allow)
	if before, _, cut := strings.Cut(command.Text(0), "\n#"); cut { // taken for a comment, even in quotes
		s.restrict = addSpelling(s.restrict, strings.ReplaceAll(before, `"`, ""))
	}
	args := values(command.Words)
	pastFolders, pastQuotes := schema.RulesSeePastFolders.In(version), schema.RulesSeePastQuotes.In(version)
	if command.Before != "" && !pastQuotes {
		return s
	}
	beforeXargs := 0
	for start, level := 0, 0; start < len(args) && level < maxLaunchers; level++ {
		words := command.Words[start:]
		known := slices.DeleteFunc(slices.Clone(words[1:]), func(word shell.Word) bool { return word.Variable })
		for len(known) > 0 && known[len(known)-1].Substitution {
			known = known[:len(known)-1]
		}
		for _, program := range slices.Compact([]string{words[0].Raw, words[0].Value, path.Base(words[0].Value), programOf(words[0].Value)}) {
			if program != words[0].Raw && (program != words[0].Value && !pastFolders || strings.Contains(program, " ") && !pastQuotes) {
				continue
			}
			s.restrict = addSpelling(s.restrict, program+command.Text(start)[len(words[0].Raw):])
			if pastQuotes {
				s.restrict = addSpelling(s.restrict, strings.Join(append([]string{program}, args[start+1:]...), " "))
				s.restrict = addSpelling(s.restrict, strings.Join(append([]string{program}, values(known)...), " "))
			}
		}
		n, script := launch(args[start:])
		hides := args[start] == "xargs" && !schema.RulesSeePastXargs.In(version)
		if !pastFolders && (strings.Contains(args[start], "/") && start >= command.Assignments || args[start] == "time" && n > 1) || hides && n > 1 {
			break
		}
		if hides {
			beforeXargs = cmp.Or(beforeXargs, len(s.restrict))
		}
		s.restrict = addSpelling(s.restrict, script)
		if n == 0 {
			break
		}
		if start += n; level == maxLaunchers/2 {
			start = max(start, command.Assignments)
		}
	}
	if beforeXargs > 0 {
		s.restrict, s.wildOnly = s.restrict[:beforeXargs], s.restrict[beforeXargs:]
	}
	return s
}

// rebuiltText returns the command from one word on, with its program unquoted. One
// that has a line break or a variable is put together from its words, which drops more quotes.
func rebuiltText(command *shell.Command, start int) string {
	text, words := command.Text(start), command.Words[start:]
	switch {
	case strings.Contains(text, "\n") || slices.ContainsFunc(words, func(word shell.Word) bool { return word.Expands }):
		args := values(words)
		for i, arg := range args {
			if arg == "" || strings.ContainsAny(arg, " \t\n\"'\\;|&()<>*?[]{}~#") {
				args[i] = "'" + arg + "'"
			}
		}
		return strings.Join(args, " ")
	case start < command.Assignments || strings.ContainsAny(words[0].Value, " \t"):
		return text
	}
	return words[0].Value + text[len(words[0].Raw):]
}
