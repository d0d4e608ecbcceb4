package schema

import _ "embed"

var (
	//go:embed neighbours/skill.json
	skillText string
	//go:embed neighbours/agent.json
	agentText string
	//go:embed neighbours/servers.json
	serversText string
	//go:embed neighbours/plugin.json
	manifestText string
	//go:embed neighbours/hooks.json
	pluginHooksText string
	//go:embed neighbours/style.json
	styleText string
)

// The catalogs of the files beside the settings. Commands have the fields of skills.
var (
	Skill       = NewCatalog(skillText)
	Agent       = NewCatalog(agentText)
	Servers     = NewCatalog(serversText)
	Manifest    = NewCatalog(manifestText)
	PluginHooks = NewCatalog(pluginHooksText)
	Style       = NewCatalog(styleText)
)

// referable holds the catalogs that a "$ref" in another may name before its "#".
var referable = map[string]*Catalog{"settings": Settings, "servers": Servers}
