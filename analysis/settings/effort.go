package settings

import (
	"cmp"
	"slices"
	"strings"

	"settings-ls/schema"
)

// EffortVariable sets the effort level for every model, above the files' keys.
const EffortVariable = "CLAUDE_CODE_EFFORT_LEVEL"

// effortLevels are all levels, lowest first.
var effortLevels = []string{"low", "medium", "high", "xhigh", "max"}

// An Effort is the model and effort level that the files choose.
type Effort struct {
	// Model is nil if the files name one that is not known. ModelFrom is nil if they name none.
	Model     *schema.Model
	ModelFrom *Value
	// Level is empty if the choice is left to Claude Code, or the model has no levels.
	Level string
	// From asks for the level, which Cap or the model's range may have lowered.
	From, Cap *Value
}

func (s *Snapshot) resolveEffort() {
	e := &s.Effort
	e.ModelFrom = s.Lookup("model")
	if variable := s.Variable("ANTHROPIC_MODEL"); variable.Str() != "" {
		s.ignore(e.ModelFrom, Overridden, variable)
		e.ModelFrom = variable
	}
	e.Model = schema.LookupModel(e.ModelFrom.Str())
	if e.Model != nil && !strings.Contains(e.ModelFrom.Str(), e.Model.ID) {
		if pinned := s.Variable(e.Model.AliasVariable); pinned.Str() != "" {
			e.Model, e.ModelFrom = schema.LookupModel(pinned.Text), pinned
		} else {
			e.Model = e.Model.AliasIn(s.Version)
		}
	}

	requests := s.effortRequests()
	if len(requests) == 0 {
		return
	}
	e.From = requests[len(requests)-1]
	for _, request := range requests[:len(requests)-1] {
		// A top-level key that modelSettings beats still serves the other models.
		if e.From.Node.Parent.Parent.Name() != "modelSettings" || request.Node.Parent.Parent != nil {
			s.ignore(request, Overridden, e.From)
		}
	}
	rank := slices.Index(effortLevels, strings.ToLower(e.From.Text)) // -1 for "auto"
	limit := cmp.Or(s.forModel(s.Merged, "maxEffortLevel"), s.Lookup("maxEffortLevel"))
	if limit != nil && (e.From.Name != "lockedEffortLevel" || limit.Document.Layer >= Flag) {
		if highest := slices.Index(effortLevels, limit.Text); highest < rank {
			rank, e.Cap = highest, limit
		}
	}
	if rank < 0 {
		return
	}
	e.Level = effortLevels[rank]
	switch {
	case e.Model == nil || slices.Contains(e.Model.Efforts, e.Level):
	case len(e.Model.Efforts) == 0:
		e.Level = ""
		s.ignore(e.From, EffortIgnored, e.ModelFrom)
	default:
		e.Level = "high" // the highest level that every model has
	}
}

// effortRequests returns the values that ask for a level for the model in use, weakest first.
func (s *Snapshot) effortRequests() []*Value {
	var requests []*Value
	for _, d := range s.loaded {
		general := d.Lookup("effortLevel")
		if model := s.Effort.Model; d.Layer == User && model != nil && model.IgnoresUserEffort {
			s.overrule(general, EffortIgnored, s.Effort.ModelFrom) // effort/user-low-with-sonnet
			general = nil
		}
		requests = append(requests, general, s.forModel(d.settings, "effortLevel"))
	}
	variable := s.Variable(EffortVariable)
	if level := strings.ToLower(variable.Str()); level == "auto" || level == "unset" || slices.Contains(effortLevels, level) {
		requests = append(requests, variable)
	}
	requests = append(requests, s.Lookup("lockedEffortLevel"))
	return slices.DeleteFunc(requests, func(request *Value) bool { return request == nil })
}

// forModel returns a member of the modelSettings entry for the model in use. Its ID beats an alias.
func (s *Snapshot) forModel(settings *Value, name string) *Value {
	if model := s.Effort.Model; model != nil && settings.Get("modelSettings", model.ID, name) != nil {
		return settings.Get("modelSettings", model.ID, name)
	}
	for _, entry := range settings.Get("modelSettings").Members() {
		sameModel := entry.Name == s.Effort.ModelFrom.Str() || s.Effort.Model != nil && schema.LookupModel(entry.Name) == s.Effort.Model
		if value := entry.Get(name); sameModel && value != nil {
			return value
		}
	}
	return nil
}
