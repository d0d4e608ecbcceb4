package settings

import (
	"slices"

	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/permission"
	"settings-ls/analysis/target"
)

// Rules returns the permission rules in force, lowest layer first and each file's in order.
func (s *Snapshot) Rules() []*Rule { return s.rules() }

// Policy returns what decides tool calls.
func (s *Snapshot) Policy() *permission.Policy { return s.policy() }

func (s *Snapshot) collectRules() []*Rule {
	var rules []*Rule
	for _, d := range s.loaded {
		rules = s.appendRules(rules, d)
	}
	return rules
}

func (s *Snapshot) appendRules(rules []*Rule, d *Document) []*Rule {
	rules = slices.Grow(rules, len(d.Rules))
	var list *jsonc.Node
	inForce := false
	for _, rule := range d.Rules {
		if rule.Node.Parent != list {
			list = rule.Node.Parent
			inForce = s.StatusOf(list).InForce()
		}
		if inForce && !rule.Skipped() {
			rules = append(rules, rule)
		}
	}
	return rules
}

func (s *Snapshot) newPolicy() *permission.Policy {
	policy := &permission.Policy{
		Rules: make([]*permission.Rule, len(s.Rules())),
		OS:    s.OS, Dir: s.OS.FromDisk(s.Dir), Home: s.OS.FromDisk(s.Home), ConfigDir: s.OS.FromDisk(s.UserDir()), FlagFile: s.OS.FromDisk(s.FlagFile),
		FS: s.FS, Foreign: s.Foreign(), Mode: s.Mode,
		SkillFields:        s.skillFields,
		Version:            s.Version,
		AdditionalDirs:     s.Lookup("permissions", "additionalDirectories").Strings(),
		PlanWithoutAuto:    s.Lookup("useAutoModeDuringPlan").IsFalse() || s.modeBlock(permission.ModeAuto) != nil,
		ClassifiesAllShell: s.Lookup("autoMode", "classifyAllShell").IsTrue(),
		Sandbox:            sandboxOf(s.Sandbox()),
	}
	for i, rule := range s.Rules() {
		policy.Rules[i] = &rule.Rule
	}
	return policy
}

// Sandbox returns the merged settings of the sandbox, or nil where none can run: on Windows.
func (s *Snapshot) Sandbox() *Value {
	if s.OS == target.Windows {
		return nil
	}
	return s.Lookup("sandbox")
}

// UnmetSandbox returns those settings if they switch the sandbox on for Windows, and otherwise nil (windows/sandbox-start).
func (s *Snapshot) UnmetSandbox() *Value {
	sandbox := s.Lookup("sandbox")
	platforms := sandbox.Get("enabledPlatforms")
	if s.OS != target.Windows || !sandbox.Get("enabled").IsTrue() || platforms != nil && platforms.Kind == jsonc.Array && !slices.Contains(platforms.Strings(), "windows") {
		return nil
	}
	return sandbox
}

func sandboxOf(settings *Value) permission.Sandbox {
	if !settings.Get("enabled").IsTrue() {
		return permission.Sandbox{}
	}
	approves := settings.Get("autoAllowBashIfSandboxed")
	sandbox := permission.Sandbox{Enabled: true, Approves: approves.IsTrue(), MayApprove: !approves.IsFalse(), Strict: settings.Get("allowUnsandboxedCommands").IsFalse()}
	for _, command := range settings.Get("excludedCommands").Strings() {
		sandbox.Excluded = append(sandbox.Excluded, permission.Parse("Bash("+command+")", permission.Allow))
	}
	return sandbox
}
