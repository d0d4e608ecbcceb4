package hook

import (
	"bytes"
	"encoding/json"

	"settings-ls/analysis/permission"
)

// The events whose hooks bear on a decision.
const (
	PreToolUse        = "PreToolUse"
	PermissionRequest = "PermissionRequest"
)

// An Input is what a hook reads on standard input, in Claude Code's order.
type Input struct {
	Session    string            `json:"session_id"`
	Transcript string            `json:"transcript_path"`
	Dir        string            `json:"cwd"`
	Prompt     string            `json:"prompt_id"`
	Mode       string            `json:"permission_mode"`
	Agent      string            `json:"agent_id,omitempty"`
	AgentType  string            `json:"agent_type,omitempty"`
	Effort     map[string]string `json:"effort,omitempty"`
	Model      string            `json:"model,omitempty"`
	Event      string            `json:"hook_event_name"`
	permission.Call
	ToolUse     string `json:"tool_use_id,omitempty"`
	Suggestions []any  `json:"permission_suggestions,omitzero"`
}

// Bytes returns one line of JSON. Scripts match on its text, so it is spelled as JavaScript would.
func (in Input) Bytes() []byte {
	if in.Event == PreToolUse {
		in.ToolUse = "toolu_1"
	} else {
		in.Suggestions = []any{}
	}
	var line bytes.Buffer
	encoder := json.NewEncoder(&line)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(in) // the call came from JSON or from strings
	return line.Bytes()
}
