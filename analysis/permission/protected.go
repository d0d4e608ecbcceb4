package permission

import (
	_ "embed"
	"encoding/json"
	"slices"
	"strings"
	"sync"
)

// protectedTable lists the names that no allow rule opens to writing.
type protectedTable struct{ Folders, Files []string }

//go:embed protected.json
var protectedJSON []byte

var protectedNames = sync.OnceValue(func() *protectedTable {
	table := new(protectedTable)
	if err := json.Unmarshal(protectedJSON, table); err != nil {
		panic("permission: " + err.Error())
	}
	return table
})

func protectedVerdict(name string) verdict {
	return because(guarded, ProtectedPath, name)
}

// protection returns the name that makes a file protected at either end of a link; "" if it is not.
func (p *Policy) protection(path string) string {
	for _, spelling := range p.spellingsOfPath(path) {
		names := strings.Split(p.foldPath(spelling), "/")
		if name := protectedName(names); name != "" {
			return name
		}
		if spelling == p.FlagFile {
			return "the --settings file"
		}
		if p.OS.Paths().Within(spelling, p.OS.Paths().Join(p.OS.ManagedDir(), "managed-settings.d")) {
			return "managed-settings.d"
		}
		if name := p.ambiguousName(spelling); name != "" {
			return "the name " + name + ", which Windows reads differently,"
		}
	}
	return ""
}

func protectedName(names []string) string {
	table := protectedNames()
	for i, name := range names {
		next := ""
		if i+1 < len(names) {
			next = names[i+1]
		}
		switch {
		case name == ".claude" && next == "worktrees":
		case slices.Contains(table.Folders, name), next == "" && slices.Contains(table.Files, name):
			return name
		case name == ".config" && next == "git":
			return ".config/git"
		}
	}
	return ""
}

// Protected returns the protected folder or file, such as ".git", that holds
// everything a path pattern matches; "" if some of it can be written unprompted.
func (p *Pattern) Protected() string {
	if p.Kind != Path || p.Dead() || !slices.ContainsFunc(p.segments, func(s segment) bool { return s.glob.isLiteral() }) {
		return ""
	}
	names := make([]string, len(p.segments))
	for i, s := range p.segments {
		names[i] = string(s.glob)
	}
	return protectedName(names)
}
