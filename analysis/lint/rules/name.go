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
	Why: "A domain rule holds a host name alone, with no port or path. An MCP tool is `mcp__server__tool`, with `_` for dots and spaces. " +
		"An agent's name is exact, and a skill's may only end in ` *`. " + flawSeverities,
	Bad:  lint.Example{Project: `{ "permissions": { "allow": ["WebFetch(domain:localhost:3000)"] } }`},
	Good: lint.Example{Project: `{ "permissions": { "allow": ["WebFetch(domain:localhost)"] } }`},
	Run:  reportFlaws(nameFlaw),
}

func namePatternFlaw(p *lint.Pass, rule *permission.Rule) *flaw {
	switch {
	case rule.Problem == permission.BadDomain:
		f := &flaw{kind: nameFlaw, cause: "a domain rule holds one host name, with no port, path or leading dot", remedy: "write `WebFetch(domain:HOST)`"}
		f.meant, f.certain = domainRules(rule.Specifier)
		f.wider = namesPage(rule.Specifier)
		return f
	case rule.Problem == permission.BadName:
		return badName(rule)
	case strings.HasPrefix(strings.TrimPrefix(rule.Specifier, "domain:"), "!"):
		return &flaw{kind: nameFlaw, cause: "`!` makes exceptions for paths only", remedy: "put the name in a stronger list, or narrow the other rule"}
	case rule.Tool == "Agent" && rule.Param == "":
		return miscasedAgent(p, rule)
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

// miscasedAgent finds Agent(explore), which misses the built-in Explore (mistake/agent-case).
func miscasedAgent(p *lint.Pass, rule *permission.Rule) *flaw {
	builtIn := schema.LookupEvent("SubagentStart").Values
	i := slices.IndexFunc(builtIn, func(name string) bool { return strings.EqualFold(name, rule.Specifier) })
	if i < 0 || builtIn[i] == rule.Specifier {
		return nil
	}
	for _, folder := range []string{p.Snapshot.UserDir(), p.Snapshot.OS.Join(p.Snapshot.Dir, settings.FolderName)} {
		if _, err := p.Snapshot.FS.Lstat(p.Snapshot.OS.Join(folder, "agents", rule.Specifier+".md")); err == nil {
			return nil
		}
	}
	return &flaw{
		kind: nameFlaw, effect: "this rule misses the built-in agent " + display.Code(builtIn[i]), cause: "names are case-sensitive",
		meant: rulesFor(rule.Name, builtIn[i]), limit: lint.Warning,
	}
}

func badMCPName(rule *permission.Rule) *flaw {
	f := &flaw{kind: nameFlaw, remedy: "write `mcp__SERVER` or `mcp__SERVER__TOOL`"}
	name := strings.TrimSpace(rule.Name)
	if start, ok := strings.CutSuffix(name, ".*"); ok {
		f.cause, name = "rules are not regular expressions", start+"*"
	} else if start, ok := strings.CutSuffix(name, ":*"); ok {
		f.cause, name = "`:*` works for commands only", start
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

// projectServers returns the servers of the project's .mcp.json, as tool names spell them.
func projectServers(p *lint.Pass) (servers []string) {
	// A user or managed rule may be about another project's server.
	if p.Document.Layer.InRepository() && strings.Contains(p.File.Text, "mcp__") {
		for _, name := range p.Snapshot.Servers() {
			servers = append(servers, permission.ServerName(name))
		}
	}
	return servers
}

// misspeltServer finds a server that differs from one of the project's in case or punctuation, or runs into its tool's name.
func (d *ruleDoctor) misspeltServer(rule *permission.Rule) *flaw {
	if len(d.servers) == 0 {
		return nil
	}
	server, tool := rule.MCP()
	if server == "" || strings.Contains(server, "*") || slices.Contains(d.servers, server) {
		return nil
	}
	fold := func(name string) string { return strings.ToLower(strings.ReplaceAll(name, "-", "_")) }
	for _, known := range d.servers {
		f := &flaw{kind: nameFlaw, effect: "this rule misses the server " + display.Code(known) + " of .mcp.json", limit: lint.Warning}
		if fold(known) == fold(server) {
			f.cause, f.meant = "its name must match exactly", []string{strings.Replace(rule.Text, "__"+server, "__"+known, 1)}
			return f
		}
		if name, ok := strings.CutPrefix(server, known+"_"); ok && tool == "" {
			f.cause, f.meant = "two underscores come before a tool's name", []string{"mcp__" + known + "__" + name}
			return f
		}
	}
	return nil
}
