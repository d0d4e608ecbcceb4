package rules

import (
	"net/url"
	"slices"
	"strings"

	"settings-ls/analysis/display"
	"settings-ls/analysis/lint"
	"settings-ls/analysis/permission"
	"settings-ls/analysis/settings"
	"settings-ls/schema"
)

var deadName = &lint.Check{
	ID:       "dead-name-rule",
	Severity: lint.Error,
	Kinds:    settings.RuleKinds,
	Summary:  "A rule for a domain, MCP tool, agent or skill cannot match the name that it describes.",
	Why: "A domain rule holds a host name alone, with no port or path. An MCP tool is `mcp__server__tool`, with `_` for dots and spaces, and " +
		"`mcp__plugin_NAME_server__tool` from a plugin. " +
		"An agent's name is exact, and a skill's may only end in ` *`. " + flawSeverities,
	Bad:  lint.Example{Project: `{ "permissions": { "allow": ["WebFetch(domain:localhost:3000)"] } }`},
	Good: lint.Example{Project: `{ "permissions": { "allow": ["WebFetch(domain:localhost)"] } }`},
	Run:  reportFlaws(nameFlaw),
}

func (d *ruleDoctor) namePatternFlaw(rule *permission.Rule) *flaw {
	switch {
	case rule.Problem == permission.BadDomain:
		f := &flaw{kind: nameFlaw, cause: "a domain rule holds one host name, with no port, path or leading dot", remedy: "write `WebFetch(domain:HOST)`"}
		f.meant, f.certain = domainRules(rule.Specifier)
		f.wider = namesPage(rule.Specifier)
		return f
	case rule.Problem == permission.BadName:
		return badName(rule)
	case strings.HasPrefix(strings.TrimPrefix(rule.Specifier, "domain:"), "!"):
		return &flaw{kind: nameFlaw, cause: "`!` makes exceptions for paths only", remedy: "put the name in `ask` or `deny`, or narrow the other rule"}
	case rule.Tool == "Agent" && rule.Param == "":
		return d.misnamed(rule, schema.HoldsAgent)
	case rule.Tool == "Skill" && rule.Param == "" && !strings.Contains(rule.Specifier, "*"):
		return d.misnamed(rule, schema.HoldsSkill)
	}
	return nil
}

// domainRules returns the rules for the hosts in a specifier, and whether they say all that it does.
func domainRules(specifier string) (rules []string, certain bool) {
	certain = true
	for item := range strings.FieldsFuncSeq(specifier, func(c rune) bool { return strings.ContainsRune(",| ", c) }) {
		for _, label := range []string{"domain", "domains", "url", "host"} {
			if name, rest, _ := strings.Cut(item, ":"); strings.EqualFold(name, label) {
				item = rest
			}
		}
		if item = strings.TrimPrefix(item, ":"); item == "" {
			continue
		}
		if _, rest, ok := strings.Cut(item, "://"); ok {
			item = rest
		}
		address, err := url.Parse("//" + strings.TrimSuffix(item, ":*"))
		if err != nil || !strings.ContainsAny(address.Hostname(), ".*") && address.Hostname() != "localhost" {
			return nil, false
		}
		host := address.Hostname()
		certain = certain && host == strings.TrimRight(item, "/") && host[0] != '.'
		if host[0] == '.' {
			host = "*" + host
		}
		rules = append(rules, "WebFetch(domain:"+host+")")
	}
	return rules, certain
}

// namesPage reports whether an address goes on after its host, with more than wildcards.
func namesPage(address string) bool {
	_, page, _ := strings.Cut(strings.Replace(address, "://", "", 1), "/")
	return strings.Trim(page, "/*") != ""
}

func badName(rule *permission.Rule) *flaw {
	f, name := &flaw{kind: nameFlaw}, written(rule)
	switch start, _, spaced := strings.Cut(strings.TrimSpace(name), " "); {
	case strings.Contains(name, ","):
		f.cause, f.certain = "a rule holds one name, not a list", true
		f.meant = rulesFor(rule.Name, strings.Fields(strings.ReplaceAll(name, ",", " "))...)
	case rule.Tool == "Agent":
		f.cause, f.remedy = "the name of an agent takes no wildcard", "name each agent"
	case rule.Tool == "Workflow":
		f.cause, f.remedy = "the name of a workflow takes no wildcard", "name each workflow"
	case spaced:
		f.cause, f.meant, f.wider = "a skill's arguments are not matched", rulesFor(rule.Name, start), true
	default:
		f.cause, f.remedy = "a skill's name takes a wildcard only as a final ` *`", "name each skill"
		if prefix, ok := strings.CutSuffix(name, "*"); ok {
			f.meant = rulesFor(rule.Name, prefix+" *")
		}
	}
	return f
}

// misnamed finds a name that just misses a visible agent or skill, as Agent(explore) does Explore (mistake/agent-case).
func (d *ruleDoctor) misnamed(rule *permission.Rule, sort schema.Holding) *flaw {
	if d.names == nil {
		d.names = map[schema.Holding][]lint.Name{}
	}
	if d.names[sort] == nil {
		d.names[sort] = lint.NamesOf(d.Pass, sort)
	}
	miss := lint.Resolve(strings.TrimPrefix(rule.Specifier, "/"), d.names[sort])
	if miss.Miss == lint.NoMiss || miss.Miss == lint.Absent || miss.Miss == lint.Similar || miss.Miss == lint.Label && sort == schema.HoldsSkill { // rules know a label too
		return nil
	}
	// Whoever lists the real name too means another.
	meant := rulesFor(rule.Name, miss.Meant.Text)
	if miss.Miss == lint.Unprefixed && strings.Contains(d.File.Text, meant[0]) {
		return nil
	}
	return &flaw{
		kind: nameFlaw, effect: "this rule misses " + display.Code(miss.Meant.Text), cause: miss.Cause(string(sort)),
		meant: meant, limit: miss.Severity(d.Pass),
	}
}

func badMCPName(rule *permission.Rule) *flaw {
	f := &flaw{kind: nameFlaw, remedy: "write `mcp__SERVER` or `mcp__SERVER__TOOL`"}
	name := strings.TrimSpace(rule.Name)
	if start, ok := strings.CutSuffix(name, ".*"); ok {
		f.cause, name = "rules are not regular expressions", start+"*"
	} else if start, ok := strings.CutSuffix(name, ":*"); ok {
		f.cause, name = "`:*` works for commands only", start
		if strings.HasSuffix(start, "_") {
			name += "*"
		}
	} else if strings.HasSuffix(name, "__") {
		f.cause, name = "the name stops short", name+"*"
	} else {
		f.cause = "Claude Code writes `_` for anything but letters, digits and `-` in the names of MCP tools"
	}
	if server, _ := rule.MCP(); server != "" && !strings.ContainsAny(name, ",|") {
		start, wild := strings.CutSuffix(name, "*")
		if f.meant = []string{permission.ServerName(start)}; wild {
			f.meant[0] += "*"
		}
	}
	return f
}

// misspeltServer finds a server that differs from one of the project's in case, punctuation
// or one letter, runs into its tool's name, or lacks its plugin's prefix.
func misspeltServer(p *lint.Pass, rule *permission.Rule) *flaw {
	server, tool := rule.MCP()
	if server == "" || strings.Contains(server, "*") {
		return nil
	}
	servers := lint.Memo(p, lint.ToolServersOf)
	// A server's own name may hold two underscores.
	if slices.ContainsFunc(servers.Project, func(known string) bool {
		rest, ok := strings.CutPrefix(rule.Name[len("mcp__"):], known)
		return ok && strings.HasPrefix(rest+"__", "__")
	}) {
		return nil
	}
	if full := servers.Prefixed[server]; full != "" {
		return &flaw{
			kind: nameFlaw, effect: "this rule misses the plugin's server", cause: "the tools of a plugin's server have the plugin in their names",
			meant: []string{strings.Replace(rule.Text, "__"+server, "__"+full, 1)}, limit: lint.Warning,
		}
	}
	misses := func(known, cause, meant string) *flaw {
		return &flaw{kind: nameFlaw, effect: "this rule misses the server " + display.Code(known) + " of .mcp.json", cause: cause, meant: []string{meant}, limit: lint.Warning}
	}
	fold := func(name string) string { return strings.ToLower(strings.ReplaceAll(name, "-", "_")) }
	for _, known := range servers.Project {
		if fold(known) == fold(server) || lint.Resolve(server, []lint.Name{{Text: known}}).Miss == lint.Misspelt {
			return misses(known, "a server's name must match exactly", strings.Replace(rule.Text, "__"+server, "__"+known, 1))
		}
		if name, ok := strings.CutPrefix(server, known+"_"); ok && tool == "" {
			return misses(known, "two underscores come before a tool's name", "mcp__"+known+"__"+name)
		}
	}
	return nil
}
