package settings

import (
	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/source"
)

// Servers returns the names of the MCP servers in the project's .mcp.json.
func (s *Snapshot) Servers() []string { return s.namesIn(".mcp.json", "mcpServers") }

// PackageScripts returns the names of the scripts in the project's package.json.
func (s *Snapshot) PackageScripts() []string { return s.namesIn("package.json", "scripts") }

func (s *Snapshot) namesIn(file, key string) (names []string) {
	path := s.OS.Join(s.Dir, file)
	data, err := s.FS.ReadFile(path)
	if err != nil {
		return nil
	}
	text, _ := source.Decode(data)
	for _, member := range jsonc.Parse(source.NewFile(path, text)).Root.Get(key).Members() {
		names = append(names, member.Name())
	}
	return names
}
