package project

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"settings-ls/analysis/display"
	"settings-ls/analysis/permission"
	"settings-ls/analysis/settings"
	"settings-ls/analysis/target"
)

const usualAgent = "general-purpose"

// notInSubagents are the tools that only the main conversation has. ExitPlanMode joins them outside plan mode.
var notInSubagents = []string{"AskUserQuestion", "EndConversation", "EnterPlanMode", "ScheduleWakeup", "TaskOutput", "WaitForMcpServers", "Workflow"}

// InSkill returns the session in the turn of /name, which may be a command.
func (s Session) InSkill(name string) (Session, error) {
	name = strings.TrimPrefix(name, "/")
	d := s.Snapshot.Skill(name)
	if d == nil || d.PastLimit() {
		return s, s.missing(name, settings.SkillKind, settings.CommandKind)
	}
	if s.Snapshot.Lookup("skillOverrides", d.Name).Str() == "off" && !d.InPlugin() {
		return s, fmt.Errorf("skillOverrides switches the skill %q off", name)
	}
	s.Skill, s.Policy = d, s.Policy.With(s.Snapshot.Using(d).Policy().Rules, s.Policy.Mode)
	if d.Lookup("context").Str() != "fork" {
		return s.withHooksOf(d), nil
	}
	// Its rules go along into the agent, but its hooks do not (skill/fork-hooks).
	if forked, err := s.InAgent(d.Lookup("agent").Str()); err == nil {
		return forked, nil
	}
	return s.InAgent(usualAgent) // skill/fork-unknown
}

// InAgent returns the session inside a subagent.
func (s Session) InAgent(name string) (Session, error) {
	d := s.Snapshot.Agent(name)
	tools, isBuiltIn := settings.BuiltInAgents[name]
	if d == nil && !isBuiltIn || d != nil && d.PastLimit() {
		return s, s.missing(name, settings.AgentKind)
	}
	if s.InSubagent, s.AgentName, s.Agent = true, name, d; d != nil {
		s, tools = s.withHooksOf(d), d.Tools()
	}
	s.Policy = s.policyIn(s.Policy.Mode)
	plans := s.Policy.Mode == permission.ModePlan
	s.Policy.HasTool = func(tool string) bool {
		return tools.Has(tool) && !slices.Contains(notInSubagents, tool) && (tool != "ExitPlanMode" || plans)
	}
	return s, nil
}

// DefaultModePolicy returns the policy that there would be had the session started in the default mode.
func (s Session) DefaultModePolicy() *permission.Policy { return s.policyIn(permission.ModeDefault) }

func (s Session) policyIn(sessionMode string) *permission.Policy {
	mode := s.Snapshot.ModeInside(s.Agent, sessionMode)
	policy := s.Policy.InMode(mode)
	policy.PlanWithoutAuto = policy.PlanWithoutAuto || mode != sessionMode // agent-mode/plan-in-default
	return policy
}

// asMainAgent applies the agent setting: that agent's tools and hooks count, but not its mode (agent/of-session).
func (s Session) asMainAgent() Session {
	if name := s.Snapshot.Lookup("agent").Str(); name != "" {
		tools := settings.BuiltInAgents[name]
		if d := s.Snapshot.Agent(name); d != nil {
			s, tools = s.withHooksOf(d), d.Tools()
		}
		s.AgentName, s.Policy.HasTool = name, tools.Has
	}
	return s
}

func (s Session) withHooksOf(d *settings.Document) Session {
	if !slices.Contains(s.hookFiles, d) && len(s.Snapshot.HooksOf(d)) > 0 {
		s.hookFiles = append(slices.Clip(s.hookFiles), d)
	}
	return s
}

// withPlugins adds their hooks. Without any, no neighbour need be read.
func (s Session) withPlugins() Session {
	if s.Snapshot.MayHavePlugins() {
		for _, d := range s.Snapshot.Loaded(settings.PluginHooksKind, settings.ManifestKind) {
			s = s.withHooksOf(d)
		}
	}
	return s
}

// missing says why nothing of the kinds has that name.
func (s Session) missing(name string, kinds ...*settings.Kind) error {
	names := map[string]bool{}
	for _, d := range s.Snapshot.Neighbours() {
		switch {
		case !slices.Contains(kinds, d.Kind):
		case d.Name == name && d.PastLimit():
			return s.Snapshot.NeighboursPastLimit()
		case s.Snapshot.AbsenceOf(d).Reason == settings.Present:
			names[d.Name] = true
		case cmp.Or(d.Name, strings.TrimSuffix(target.Disk.Base(d.Path), ".md")) == name:
			return fmt.Errorf("the %s in %s does not load: %s", d.Kind.Name, display.ShortPath(s.Snapshot.Dir, s.Snapshot.Home, d.Path), s.Snapshot.AbsenceOf(d))
		}
	}
	if kinds[0] == settings.AgentKind {
		for name := range settings.BuiltInAgents {
			names[name] = true
		}
	}
	known := display.Shorten(cmp.Or(strings.Join(slices.Sorted(maps.Keys(names)), ", "), "none"), 300)
	return cmp.Or(s.Snapshot.SearchPastLimit(), fmt.Errorf("no %s is named %q; the %ss here are: %s", kinds[0].Name, name, kinds[0].Name, known))
}
