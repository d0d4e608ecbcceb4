package settings

import (
	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/source"
	"settings-ls/analysis/target"
)

// PackageScripts returns the names of the scripts in the project's package.json.
func (s *Snapshot) PackageScripts() (names []string) {
	for _, member := range s.ReadJSON(target.Disk.Join(s.Dir, "package.json")).Get("scripts").Members() {
		names = append(names, member.Name())
	}
	return names
}

// ReadJSON returns nil for a file that cannot be read.
func (e Env) ReadJSON(path string) *jsonc.Node {
	return Remember(e, Question{"JSON", path}, func(e Env) *jsonc.Node {
		data, err := e.FS.ReadFile(path)
		if err != nil {
			return nil
		}
		text, _ := source.Decode(data)
		return jsonc.Parse(source.NewFile(path, text)).Root
	})
}
