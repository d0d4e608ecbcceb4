package settings

import (
	"slices"
	"strings"

	"settings-ls/analysis/lazy"
	"settings-ls/analysis/permission"
)

// ServerBlock returns the setting that surely keeps a server from starting: an entry of deniedMcpServers or
// disabledMcpjsonServers, or the list allowedMcpServers. It is nil if none does, or if that depends on a variable.
func (s *Snapshot) ServerBlock(server Server) *Value {
	file := server.Definition.Document
	managed := file.isManagedServers()
	for _, d := range s.loaded {
		if managed && d.Layer.InRepository() { // policy/managed-servers
			continue
		}
		for _, entry := range d.Lookup("deniedMcpServers").Elements() {
			if matches, _ := server.matches(entry, true); matches {
				return entry
			}
		}
	}
	for _, entry := range s.Lookup("disabledMcpjsonServers").Elements() {
		if entry.Text == server.Name && file.Kind == ServersKind && file.Layer == Project {
			return entry
		}
	}
	allowed := s.Lookup("allowedMcpServers")
	if allowed == nil || managed && !hasVariable(server.start()) { // policy/managed-servers-expanded
		return nil
	}
	// A name counts only while no entry is of the stricter sort.
	field := server.policyField()
	if !slices.ContainsFunc(allowed.Elements(), func(entry *Value) bool { return entry.Get(field) != nil }) {
		field = "serverName"
	}
	for _, entry := range allowed.Elements() {
		if matches, known := server.matches(entry, false); entry.Get(field) != nil && (matches || !known) {
			return nil
		}
	}
	return allowed
}

// NeedsApproval reports whether a server is a project's that no settings file approves.
func (s *Snapshot) NeedsApproval(server Server) bool {
	return server.Definition.Document.Layer == Project && !s.Lookup("enableAllProjectMcpServers").IsTrue() &&
		!slices.Contains(s.Lookup("enabledMcpjsonServers").Strings(), server.Name)
}

// policyField names the field of a list's entry that is compared with the server's start.
func (server Server) policyField() string {
	if kind := server.Definition.Get("type").Str(); kind == "" || kind == "stdio" {
		return "serverCommand"
	}
	return "serverUrl"
}

// start returns the server's address, or its command and arguments.
func (server Server) start() []string {
	if server.policyField() == "serverUrl" {
		return []string{server.Definition.Get("url").Str()}
	}
	return append([]string{server.Definition.Get("command").Str()}, server.Definition.Get("args").Strings()...)
}

func (server Server) matches(entry *Value, denying bool) (matches, known bool) {
	wanted, start := entry.Get(server.policyField()), server.start()
	switch {
	case wanted == nil:
		return entry.Get("serverName").Str() == server.Name, true
	case slices.Equal(wanted.Strings(), start):
		return true, true
	case hasVariable(start) || hasVariable(append(wanted.Strings(), wanted.Str())):
		return false, false
	}
	return wanted.Str() != "" && matchesAddress(wanted.Str(), start[0], denying), true
}

func hasVariable(words []string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(word, "${") })
}

// matchesAddress compares part by part, so that a star in the host cannot reach into the path.
// A pattern that denies also overlooks a query and a closing slash (policy/urls-denied).
func matchesAddress(pattern, address string, denying bool) bool {
	if pattern == "*" {
		return true
	}
	want, got := splitAddress(pattern), splitAddress(address)
	anyPort := want.port == "" && strings.Contains(want.host, "*")
	if !permission.MatchesStars(want.scheme, got.scheme) || !permission.MatchesStars(want.host, got.host) || !anyPort && !permission.MatchesStars(want.port, got.port) {
		return false
	}
	bare, _, _ := strings.Cut(got.path, "?")
	return want.path == "" || permission.MatchesStars(want.path, "/"+strings.TrimPrefix(got.path, "/")) ||
		denying && permission.MatchesStars(strings.TrimSuffix(want.path, "/"), strings.TrimSuffix(bare, "/"))
}

type address struct{ scheme, host, port, path string }

var addressParts = lazy.Compile(`^([^:/]*)://(?:[^/]*@)?(\[[^\]]*\]|[^:/?#]*):?([^/?#]*)([^#]*)`)

func splitAddress(text string) address {
	parts := addressParts().FindStringSubmatch(text)
	if parts == nil {
		return address{host: text}
	}
	a := address{strings.ToLower(parts[1]), strings.TrimSuffix(strings.ToLower(parts[2]), "."), parts[3], parts[4]}
	if a.port == map[string]string{"http": "80", "ws": "80", "https": "443", "wss": "443"}[a.scheme] {
		a.port = ""
	}
	return a
}
