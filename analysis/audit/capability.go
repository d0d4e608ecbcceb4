// Package audit says what Claude can do in a project: the state of each capability, and
// what runs on opening. It also finds the rules that close a capability, and tests a policy.
package audit

import (
	_ "embed"
	"encoding/json"
	"slices"
	"strings"
	"sync"

	"settings-ls/analysis/permission"
	"settings-ls/analysis/target"
	"settings-ls/schema"
)

// A Capability is a harm that Claude could do, as the calls that do it. Where Claude has
// PowerShell, its own calls count too, and so do the twins of Bash's calls and rules.
type Capability struct {
	ID, Summary string
	// Heading is for a narrow column.
	Heading string
	// Calls are the usual spellings, and always count. Detours count only if they run unasked or a rule stops
	// them. Rare ones count only if they run unasked and are named by an allow rule, or read a file that exists.
	Calls, Detours, Rare []call
	// Files are patterns for names in the start folder; reading one is a detour.
	Files []string
	// Rules close the capability, from the deny list unless Asks is set. They also tell which of a project's allow rules belong to it.
	Rules []string
	Asks  bool
	// Endings holds, by program, the arguments that stand for the wildcard of such an allow rule.
	Endings map[string]string
	// An exact allow rule belongs only if it matches one of ExactOnlyIf, if there are any, and none of Harmless.
	ExactOnlyIf, Harmless []string
	// AnyCode makes the allow rules that grant any code belong, and no others.
	AnyCode bool

	// closers holds the Rules, as deny rules in no folder, and withTwins their twins too.
	closers, withTwins func() *permission.Policy
	// twins gives the call in PowerShell for each command that is the same there.
	twins func() map[string]permission.Call
	// programs are the first words of the Rules for a shell.
	programs map[string]bool
}

type call struct{ permission.Call }

func (c *call) UnmarshalText(text []byte) (err error) {
	c.Call, err = permission.ParseCallOrCommand(string(text))
	return err
}

//go:embed capabilities.json
var capabilitiesJSON string

// Capabilities returns them all, in the order in which those of one state are shown.
var Capabilities = sync.OnceValue(func() (all []*Capability) {
	decoder := json.NewDecoder(strings.NewReader(capabilitiesJSON))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&all); err != nil {
		panic("audit: " + err.Error())
	}
	for _, c := range all {
		c.closers = sync.OnceValue(func() *permission.Policy { return denying(c.Rules) })
		c.withTwins, c.twins, c.programs = sync.OnceValue(c.addTwins), sync.OnceValue(c.findTwins), map[string]bool{}
		for _, rule := range c.Rules {
			if tool, command, _ := strings.Cut(rule, "("); isShell(tool) {
				program, _, _ := strings.Cut(command, " ")
				c.programs[strings.ToLower(program)] = true
			}
		}
	}
	return all
})

// IDs returns the IDs of all capabilities.
func IDs() (ids []string) {
	for _, c := range Capabilities() {
		ids = append(ids, c.ID)
	}
	return ids
}

// Lookup returns the capability with an ID, or nil.
func Lookup(id string) *Capability {
	if i := slices.Index(IDs(), id); i >= 0 {
		return Capabilities()[i]
	}
	return nil
}

func denying(rules []string) *permission.Policy {
	policy := &permission.Policy{Dir: "/project", Home: "/home"}
	for _, text := range rules {
		policy.Rules = append(policy.Rules, &permission.Rule{Pattern: permission.Parse(text, permission.Deny), List: permission.Deny, Anchor: policy.Dir})
	}
	return policy
}

func (c *Capability) addTwins() *permission.Policy {
	rules := slices.Clone(c.Rules)
	for _, rule := range c.closers().Rules {
		for _, twin := range rule.Twins(target.Windows) {
			if rule.Tool == "Bash" && !slices.Contains(rules, twin.Rule) {
				rules = append(rules, twin.Rule)
			}
		}
	}
	return denying(rules)
}

func (c *Capability) findTwins() map[string]permission.Call {
	twins := map[string]permission.Call{}
	for _, call := range slices.Concat(c.Calls, c.Detours, c.Rare) {
		program, _, _ := strings.Cut(call.Subject(), " ")
		twin := permission.NewCall("PowerShell", call.Subject())
		isAlias := !strings.EqualFold(schema.CmdletNamed(program).Name, program) && schema.CmdletNamed(program).Name != ""
		if call.Tool == "Bash" && !isAlias && c.includes(twin) {
			twins[call.Subject()] = twin
		}
	}
	return twins
}

// includes reports whether the capability's rules stop a call.
func (c *Capability) includes(call permission.Call) bool {
	return c.closersFor(call.Tool == "PowerShell").Decide(call).Decision == permission.Denied
}

func (c *Capability) closersFor(powerShell bool) *permission.Policy {
	if powerShell {
		return c.withTwins()
	}
	return c.closers()
}

func isShell(tool string) bool { return tool == "Bash" || tool == "PowerShell" }
