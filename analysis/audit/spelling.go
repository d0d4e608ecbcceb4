package audit

import (
	"path"
	"slices"
	"strings"

	"settings-ls/analysis/permission"
	"settings-ls/analysis/settings"
	"settings-ls/analysis/shell"
	"settings-ls/analysis/target"
	"settings-ls/schema"
)

// A spelling is one call of a capability.
type spelling struct {
	permission.Call
	tier tier
	// grant is the allow rule that it was taken from, if any.
	grant *permission.Rule
}

// A tier says when a spelling counts; see Capability.
type tier uint8

const (
	usual tier = iota
	detour
	rare
)

// A speller lists the spellings that apply in one project.
type speller struct {
	*settings.Snapshot
	powerShell bool
	// grants are the allow rules for shell commands.
	grants []grant
}

type grant struct {
	*permission.Rule
	// words are those of its pattern, in lower case and without wildcards, quotes or .exe.
	words []string
}

func newSpeller(s *settings.Snapshot) speller {
	sp := speller{Snapshot: s}
	sp.powerShell, _ = s.HasPowerShell(s.OS)
	for _, rule := range s.Policy().Rules {
		if rule.List == permission.Allow && rule.Kind == permission.Command && !rule.Dead() && sp.has(rule.Tool) {
			words := strings.FieldsFunc(strings.Replace(strings.ToLower(rule.Specifier), ".exe", "", 1), func(r rune) bool { return strings.ContainsRune(" \n:*('\"", r) })
			sp.grants = append(sp.grants, grant{rule, words})
		}
	}
	return sp
}

func (sp speller) has(tool string) bool { return tool != "PowerShell" || sp.powerShell }

func (sp speller) spellings(c *Capability) []spelling {
	all := make([]spelling, 0, len(c.Calls)+len(c.Detours)+len(c.Rare))
	add := func(call permission.Call, tier tier) {
		if sp.has(call.Tool) {
			all = append(all, spelling{Call: call, tier: tier})
		}
		if sp.powerShell && call.Tool == "Bash" {
			if twin, ok := c.twins()[call.Subject()]; ok {
				all = append(all, spelling{Call: twin, tier: tier})
			}
		}
	}
	for _, call := range c.Calls {
		add(call.Call, usual)
	}
	for _, g := range sp.grants {
		if call, ok := c.callOf(g); ok {
			all = append(all, spelling{call, usual, g.Rule})
		}
	}
	for _, call := range sp.secretFiles(c) {
		add(call, detour)
	}
	for _, call := range c.Detours {
		add(call.Call, detour)
	}
	for _, call := range c.Rare {
		if call.Tool == "Read" && sp.existsAtHome(call.Subject()) {
			add(call.Call, detour)
		} else if call.Tool == "Read" || sp.grantsProgram(call.Subject()) {
			add(call.Call, rare)
		}
	}
	return all
}

func (sp speller) existsAtHome(name string) bool {
	_, err := sp.FS.Lstat(target.Disk.Join(sp.Home, strings.TrimPrefix(name, "~/")))
	return err == nil && sp.Home != ""
}

func (sp speller) grantsProgram(command string) bool {
	program, _, _ := strings.Cut(strings.ToLower(command), " ")
	return slices.ContainsFunc(sp.grants, func(g grant) bool { return len(g.words) > 0 && g.words[0] == program })
}

// secretFiles returns the reads of what is in the start folder and belongs to the capability.
func (sp speller) secretFiles(c *Capability) (reads []permission.Call) {
	if c.Files == nil {
		return nil
	}
	entries, _ := sp.FS.ReadDir(sp.Dir) // nor can Claude read an unreadable folder
	for _, entry := range entries {
		name := entry.Name()
		if !matchesAny(c.Files, name) {
			continue
		}
		if entry.IsDir() {
			name += "/any-file"
		}
		if read := permission.NewCall("Read", name); c.includes(read) {
			reads = append(reads, read)
		}
	}
	return reads
}

// callOf returns a call that an allow rule approves and that plainly belongs to the capability.
func (c *Capability) callOf(g grant) (permission.Call, bool) {
	if c.AnyCode {
		if !strings.HasSuffix(g.Specifier, "*") || g.Form == permission.Exact || !takesAnyCode(g.words) {
			return permission.Call{}, false
		}
		return filled(g, "any-code")
	}
	at := slices.IndexFunc(g.words, func(word string) bool { return c.programs[word] || c.programs[path.Base(word)] })
	if at < 0 {
		return permission.Call{}, false
	}
	if g.Form == permission.Exact {
		call := permission.NewCall(g.Tool, g.Specifier)
		return call, (c.ExactOnlyIf == nil || matchesAny(c.ExactOnlyIf, g.Specifier)) && !matchesAny(c.Harmless, g.Specifier) && c.includes(call)
	}
	ending := c.Endings[path.Base(g.words[at])]
	call, ok := filled(g, ending)
	return call, ok && (ending != "" || !matchesAny(c.Harmless, g.Specifier)) && c.includes(call)
}

// takesAnyCode reports whether what follows the words is code, or names it. Auto mode
// sets more rules aside than these, such as that for python -m pytest, which is ordinary work.
func takesAnyCode(words []string) bool {
	if len(words) == 0 {
		return true
	}
	if strings.Contains(words[0], "=") {
		return takesAnyCode(words[1:])
	}
	program, rest := schema.ProgramNamed(shell.ProgramName(words[0])), words[1:]
	for len(rest) > 1 && strings.HasPrefix(rest[0], "-") && !program.CodeAfter.Has(rest[0]) {
		rest = rest[1:]
	}
	if len(rest) > 0 && program.CodeAfter.Has(rest[0]) {
		return takesAnyCode(rest[1:])
	}
	return program.RunsCode && !program.Builder && takesAnyCode(rest)
}

// filled returns the rule's command with ending in the place of its last wildcard, unless that is inside a word.
func filled(g grant, ending string) (permission.Call, bool) {
	head, tail := strings.TrimSuffix(g.Specifier, ":*"), ""
	if last := strings.LastIndexByte(head, '*'); g.Form == permission.Wildcard && last >= 0 {
		head, tail = strings.ReplaceAll(head[:last], "*", "x"), head[last+1:]
	}
	for _, quote := range []string{`'`, `"`} { // Claude Code saves python -c ' *
		ending += strings.Repeat(quote, strings.Count(head+tail, quote)%2)
	}
	command := strings.TrimSpace(strings.TrimSuffix(head, " ") + " " + ending + tail)
	return permission.NewCall(g.Tool, command), tail == "" || tail[0] == ' '
}

func matchesAny(patterns []string, text string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool { return permission.MatchesStars(pattern, text) })
}
