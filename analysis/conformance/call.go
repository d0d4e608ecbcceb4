package conformance

import (
	"encoding/json"
	"fmt"

	"settings-ls/analysis/permission"
	"settings-ls/analysis/project"
	"settings-ls/analysis/settings"
)

// A Call is a Bash command, or an object with a tool and its input.
type Call permission.Call

// UnmarshalJSON reads either form.
func (c *Call) UnmarshalJSON(data []byte) error {
	var command string
	if json.Unmarshal(data, &command) == nil {
		*c = Call(permission.NewCall("Bash", command))
		return nil
	}
	return json.Unmarshal(data, &struct {
		Tool  *string
		Input *map[string]any
	}{&c.Tool, &c.Input})
}

func (c Call) String() string {
	if command, ok := c.Input["command"].(string); ok {
		return fmt.Sprintf("%s %q", c.Tool, command)
	}
	input, _ := json.Marshal(c.Input) // it came from JSON
	return c.Tool + " " + string(input)
}

// Start returns the session that was recorded. Only a case in a terminal leaves the mode to the surface.
func (c Case) Start() project.Session {
	snapshot, mode := settings.Load(c.Env()), c.Mode
	if c.Surface != "terminal" {
		mode, _ = snapshot.StartMode(mode, permission.SDK)
	}
	session := project.StartSession(snapshot, permission.ParseSurface(c.Surface), mode)
	var err error
	if c.Skill != "" {
		session, err = session.InSkill(c.Skill)
	} else if c.Agent != "" {
		session, err = session.InAgent(c.Agent)
	}
	if err != nil {
		panic(fmt.Sprintf("conformance: %s: %v", c.Name, err))
	}
	return session
}

// Outcome returns a decision as the recordings write it.
func Outcome(r permission.Result) permission.Decision {
	if r.Classified() {
		return "classifier"
	}
	return r.Decision
}
