package settings

import (
	"cmp"
	"fmt"
	"slices"
)

// ServersKey holds the MCP servers in every kind of file that has any.
const ServersKey = "mcpServers"

// A Server is a valid definition of an MCP server.
type Server struct {
	// Name is as Claude Code lists it: a plugin's is plugin:PLUGIN:NAME.
	Name string
	// Definition holds type, command, url and the rest, with ${VAR} unexpanded. Its Document is the source.
	Definition *Value
}

// DefinedServers returns the servers of the files that load, one for each name,
// before approval and ServerBlock. The user's own are in a credential store, which is never read.
func (s *Snapshot) DefinedServers() []Server {
	files := s.Loaded(ServersKind, ManifestKind)
	if s.ManagedServers() != nil {
		files = s.Loaded(ServersKind)
	}
	var servers []Server
	names, starts := map[string]bool{}, map[string]bool{}
	for _, d := range files {
		for _, definition := range d.Lookup(ServersKey).Members() {
			name := definition.Name
			if d.InPlugin() {
				name = "plugin:" + cmp.Or(d.Lookup("name").Str(), d.Name) + ":" + name
			}
			// A plugin's server also yields to one that starts the same way (plugins/layouts).
			start := fmt.Sprintf("%q", append(definition.Get("args").Strings(), definition.Get("command").Str(), definition.Get("url").Str()))
			isTaken := starts[start]
			if d.InPlugin() { // to another plugin's, only with the same variables (plugins/same-start)
				start += fmt.Sprint(definition.Get("env").Plain())
				isTaken = isTaken || starts[start]
			}
			if !names[name] && (!d.InPlugin() || !isTaken) {
				servers, names[name], starts[start] = append(servers, Server{name, definition}), true, true
			}
		}
	}
	return servers
}

// ManagedServers returns managed-mcp.json, sound or not, or nil.
func (s *Snapshot) ManagedServers() *Document {
	if i := slices.IndexFunc(s.Neighbours(), (*Document).isManagedServers); i >= 0 {
		return s.Neighbours()[i]
	}
	return nil
}

func (d *Document) isManagedServers() bool {
	return d.Kind == ServersKind && d.Layer == Managed && !d.InPlugin()
}

// Servers returns the names in the project's .mcp.json files, valid or not. It reads no other neighbour.
func (s *Snapshot) Servers() []string { return s.serverNames() }

func (s *Snapshot) findServerNames() (names []string) {
	f := s.newSearch()
	f.projectServers()
	for _, d := range f.documents {
		for _, server := range d.Root().Get(ServersKey).Members() {
			names = append(names, server.Name())
		}
	}
	return names
}
