package hook

import (
	"cmp"
	"encoding/json"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// A Verdict is what a hook says about a call. Among PreToolUse hooks, the greatest wins.
type Verdict uint8

// The verdicts. Unknown stands for any of the others, with any rewrite.
const (
	Silent Verdict = iota
	Allow
	Ask
	Defer
	Unknown
	Deny
)

var verdictNames = []string{"none", "allow", "ask", "defer", "unknown", "deny"}

func (v Verdict) String() string { return verdictNames[v] }

// A Remark is something about a run that its verdict does not show.
type Remark uint8

// The remarks. Those up to NotStarted are failures, which "onFailure" can turn into a denial.
const (
	BadStatus Remark = iota + 1 // Detail is the exit status
	BadField                    // Detail is the field
	TimedOut
	NotStarted // for a reason that Claude Code would share
	Flooded
	NotRun    // for a reason of our own
	Blocked   // by exit status 2
	Misplaced // it prints a decision where none is read
	Background
	StopsTurn // which does not stop the call (hooks/stop-runs-the-call)
)

// An Answer is what Claude Code makes of a hook's outcome.
type Answer struct {
	Verdict Verdict
	// Input replaces the call's, unless it is nil.
	Input map[string]any
	// Perhaps is set if the hook may as well be silent.
	Perhaps bool
	Remark  Remark
	Detail  string
	// Message is the hook's own text. It is not masked.
	Message string
}

// ReadAnswer interprets an outcome. failureBlocks stands for "onFailure": "block".
func ReadAnswer(event string, o Outcome, failureBlocks bool) Answer {
	a := Answer{Remark: o.Mishap}
	if o.Mishap == 0 {
		a = readOutput(event, o.Stdout)
	}
	switch {
	case o.Mishap == Flooded || o.Mishap == NotRun:
		a.Verdict = Unknown
	case o.Mishap != 0 || o.Status == 0:
	case o.Status != 2:
		a.Remark, a.Detail = BadStatus, strconv.Itoa(o.Status) // the JSON counts all the same
	case event == PreToolUse && a.Remark != Background:
		a = Answer{Verdict: Deny, Remark: Blocked, Message: a.Message}
	case a.Verdict == Silent:
		a.Remark, a.Detail = Misplaced, ""
	}
	if failureBlocks && a.Remark != 0 && a.Remark <= NotStarted {
		a.Verdict, a.Input = Deny, nil
	}
	if a.Remark != 0 {
		a.Message = cmp.Or(a.Message, strings.TrimSpace(o.Stderr))
	}
	return a
}

// An object is decoded JSON. A struct would take keys in any letter case, and null for any type.
type object = map[string]any

// The fields that are checked, each with a value of its type. One bad field voids the whole answer (hooks/answers).
var (
	commonFields = object{
		"continue": true, "suppressOutput": true, "stopReason": "", "systemMessage": "", "terminalSequence": "",
		"decision": "", "reason": "", "hookSpecificOutput": object{},
	}
	preToolUseFields = object{"permissionDecision": "", "permissionDecisionReason": "", "additionalContext": "", "updatedInput": object{}}
	behaviorFields   = map[any]object{
		"allow": {"updatedInput": object{}, "updatedPermissions": []any{}},
		"deny":  {"message": "", "interrupt": true},
	}
)

func badField(o, fields object) string {
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		if value, given := o[name]; given && reflect.TypeOf(value) != reflect.TypeOf(fields[name]) {
			return name
		}
	}
	return ""
}

func invalid(field string) Answer { return Answer{Remark: BadField, Detail: field} }

func get[T any](o object, name string) T {
	value, _ := o[name].(T)
	return value
}

func decode(text string) (o object) {
	_ = json.Unmarshal([]byte(text), &o) // anything but one object is plain text
	return o
}

func readOutput(event, stdout string) Answer {
	stdout = strings.TrimSpace(strings.TrimPrefix(stdout, "\uFEFF"))
	top := decode(stdout)
	if first, _, _ := strings.Cut(stdout, "\n"); top["async"] == true || decode(first)["async"] == true {
		return Answer{Remark: Background}
	}
	a := readObject(event, top)
	switch {
	case a.Remark != 0:
	case top["continue"] == false:
		a.Remark, a.Message = StopsTurn, cmp.Or(a.Message, get[string](top, "stopReason"))
	case a.Verdict == Silent && strings.Contains(stdout, `ecision"`):
		a.Remark = Misplaced
	}
	return a
}

func readObject(event string, top object) Answer {
	specific := get[object](top, "hookSpecificOutput")
	if field := badField(top, commonFields); field != "" {
		return invalid(field)
	}
	older, known := map[any]Verdict{nil: Silent, "approve": Allow, "block": Deny}[top["decision"]]
	switch name := get[string](specific, "hookEventName"); {
	case !known:
		return invalid("decision")
	case specific != nil && name != event && (name == "" || older != Deny):
		return invalid("hookEventName")
	case event == PermissionRequest:
		return readBehavior(specific)
	}
	if field := badField(specific, preToolUseFields); field != "" {
		return invalid(field)
	}
	verdict, known := map[any]Verdict{nil: Silent, "allow": Allow, "ask": Ask, "defer": Defer, "deny": Deny}[specific["permissionDecision"]]
	if !known {
		return invalid("permissionDecision")
	}
	a := Answer{Verdict: max(verdict, older), Message: cmp.Or(get[string](specific, "permissionDecisionReason"), get[string](top, "reason"))}
	if a.Verdict < Defer {
		a.Input = get[object](specific, "updatedInput")
	}
	return a
}

func readBehavior(specific object) Answer {
	decision := get[object](specific, "decision")
	behavior := get[string](decision, "behavior")
	field := badField(decision, behaviorFields[behavior])
	switch {
	case specific == nil:
		return Answer{}
	case behaviorFields[behavior] == nil:
		return invalid("decision.behavior")
	case field != "":
		return invalid(field)
	case behavior == "deny":
		return Answer{Verdict: Deny, Message: get[string](decision, "message")}
	case slices.ContainsFunc(get[[]any](decision, "updatedPermissions"), isNoUpdate):
		return invalid("updatedPermissions")
	}
	if input := get[object](decision, "updatedInput"); len(input) > 0 {
		return Answer{Verdict: Allow, Input: input}
	}
	return Answer{Verdict: Allow}
}

func isNoUpdate(entry any) bool {
	update, _ := entry.(object)
	return update["destination"] == nil ||
		!slices.Contains([]string{"addRules", "replaceRules", "removeRules", "setMode", "addDirectories", "removeDirectories"}, get[string](update, "type"))
}
