package conformance

import (
	"encoding/json"
	"fmt"

	"settings-ls/analysis/permission"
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
