package permission

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"strconv"
	"strings"

	"settings-ls/schema"
)

// A Call is one use of a tool.
type Call struct {
	Tool  string         `json:"tool_name"`
	Input map[string]any `json:"tool_input"`
}

// NewCall returns the call that is written Tool(subject): a command, path, URL, query or name.
func NewCall(tool, subject string) Call {
	call := Call{Tool: tool, Input: map[string]any{}}
	if subject != "" {
		call.Input[subjectParameter(tool)] = subject
	}
	return call
}

// subjectParameter returns the input that goes in parentheses when a call is written like a rule.
func subjectParameter(name string) string {
	switch name {
	case "Agent":
		return "subagent_type"
	case "Skill":
		return "skill"
	case "Workflow":
		return "name"
	case "WebSearch":
		return "query"
	case "Monitor":
		return "command"
	}
	if tool := schema.LookupTool(name); tool != nil {
		return tool.Input
	}
	return ""
}

// ParseCall reads a call written as Bash(git push), Read(.env), mcp__s__t, or as
// the JSON that a hook receives. Nothing in the parentheses is escaped.
func ParseCall(text string) (Call, error) {
	var call Call
	subject := ""
	text = strings.TrimSpace(text)
	if strings.HasPrefix(text, "{") {
		if err := json.Unmarshal([]byte(text), &call); err != nil {
			return call, fmt.Errorf(`not a JSON call with "tool_name" and "tool_input": %w`, err)
		}
	} else if name, rest, open := strings.Cut(text, "("); !open {
		call.Tool = text
	} else if inner, closed := strings.CutSuffix(rest, ")"); closed {
		call.Tool, subject = name, inner
	} else {
		return call, errors.New("a call must end in a closing parenthesis, as in Bash(git push)")
	}
	tool := schema.LookupTool(call.Tool)
	server, mcpTool := (&Pattern{Name: call.Tool}).MCP()
	switch {
	case call.Tool == "":
		return call, errors.New(`a call starts with a tool's name, as in Bash(git push), or gives it as "tool_name"`)
	case tool != nil && tool.Retired():
		return call, fmt.Errorf("there is no %s tool any more; its successor is %s", tool.Name, tool.Successor)
	case tool != nil:
		call.Tool = tool.Name
	case server == "":
		return call, errors.New("no such tool; write a call as Bash(git push), Read(.env), WebFetch(https://a.test) or mcp__server__tool")
	case mcpTool == "" || strings.Contains(call.Tool, "*"):
		return call, errors.New("an MCP call names one tool, as in mcp__server__tool")
	}
	if subject != "" {
		if subjectParameter(call.Tool) == "" {
			return call, fmt.Errorf("%s takes nothing in parentheses; give its input as JSON", call.Tool)
		}
		call = NewCall(call.Tool, subject)
	}
	return call, call.validate(tool)
}

// ParseCallOrCommand is ParseCall, but takes a plain command such as git push for a Bash call.
func ParseCallOrCommand(text string) (Call, error) {
	if IsPlainCommand(text) {
		return NewCall("Bash", strings.TrimSpace(text)), nil
	}
	return ParseCall(text)
}

// IsPlainCommand reports whether text is not even an attempt at a call, as bash(make) or Raed(.env) is.
func IsPlainCommand(text string) bool {
	text = strings.TrimSpace(text)
	name := text[:len(text)-len(strings.TrimLeftFunc(text, isNameChar))]
	rest := text[len(name):]
	switch {
	case text == "", strings.HasPrefix(text, mcpPrefix), strings.HasPrefix(strings.Join(strings.Fields(text), ""), `{"`), text == "{}":
		return false
	case rest == "":
		return name[0] < 'A' || name[0] > 'Z'
	}
	return schema.LookupTool(name) == nil && (name == "" || rest[0] != '(' || strings.HasPrefix(rest, "()") && rest != "()")
}

func (c Call) validate(tool *schema.Tool) error {
	needsSubject := tool != nil && (tool.Input != "" && tool.Name != "Glob" && tool.Name != "Grep" || tool.Name == "Skill")
	if needsSubject && c.Subject() == "" {
		return fmt.Errorf("%s needs its %s, as in %[1]s(…)", c.Tool, subjectParameter(c.Tool))
	}
	if c.Tool == "WebFetch" && hostOf(c.Subject()) == "" {
		return errors.New("WebFetch needs a URL, as in WebFetch(https://a.test)")
	}
	return nil
}

// Subject returns the call's command, path, URL, query or name; "" if it has none.
func (c Call) Subject() string {
	subject, _ := c.Input[subjectParameter(c.Tool)].(string)
	return subject
}

// String returns the call in a form that [ParseCall] reads back: as Bash(git push)
// where that says everything, and as JSON otherwise.
func (c Call) String() string {
	switch subject := c.Subject(); {
	case len(c.Input) == 0:
		return c.Tool
	case len(c.Input) == 1 && subject != "":
		return c.Tool + "(" + subject + ")"
	}
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(c) // the input came from JSON or from strings
	return strings.TrimSpace(text.String())
}

// with returns the call with one more input.
func (c Call) with(parameter string, value any) Call {
	c.Input = maps.Clone(c.Input)
	c.Input[parameter] = value
	return c
}

// parameter returns a scalar input as a rule spells it.
func (c Call) parameter(name string) (string, bool) {
	switch value := c.Input[name].(type) {
	case string:
		if c.Tool == "Skill" && name == "skill" {
			value = strings.TrimPrefix(value, "/")
		}
		return value, true
	case bool:
		return strconv.FormatBool(value), true
	case float64:
		return strconv.FormatFloat(value, 'f', -1, 64), true
	}
	return "", false
}
