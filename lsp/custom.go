package lsp

import (
	"cmp"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/uri"

	"settings-ls/analysis"
	"settings-ls/analysis/display"
	"settings-ls/analysis/permission"
	"settings-ls/analysis/project"
	"settings-ls/analysis/report"
	"settings-ls/analysis/secret"
	"settings-ls/analysis/settings"
	"settings-ls/analysis/vfs"
)

// The server's own methods. docs/server.md describes them.
const (
	methodStatus    = name + "/status"
	methodEffective = name + "/effective"
	methodCan       = name + "/can"
	methodAudit     = name + "/audit"
	methodLayers    = name + "/layers"
	methodDidChange = name + "/didChange"
)

// placeParams names a settings file, which need not be open, or a folder.
type placeParams struct {
	URI uri.URI `json:"uri"`
	// Folder, if given, is the project that a user or managed file is seen from.
	Folder uri.URI `json:"folder"`
}

type statusResult struct {
	Layer  string `json:"layer"`
	State  string `json:"state"`
	Detail string `json:"detail"`
}

type effectiveParams struct {
	placeParams
	Narrow bool `json:"narrow"`
}

type auditParams struct {
	placeParams
	Markdown bool `json:"markdown"`
}

type canParams struct {
	placeParams
	Call string `json:"call"`
	// Earlier calls are answered in the text too, after Call.
	Earlier []string `json:"earlier"`
}

type canResult struct {
	page
	// Call is masked.
	Call     string              `json:"call"`
	Decision permission.Decision `json:"decision"`
	Reason   string              `json:"reason"`
	// Rule is nil if no rule decided.
	Rule *decidingRule `json:"rule"`
}

type decidingRule struct {
	Text string `json:"text"`
	place
}

type layerResult struct {
	Layer  string  `json:"layer"`
	URI    uri.URI `json:"uri"`
	Exists bool    `json:"exists"`
}

// viewAt returns nil for anything but a settings or configuration file.
func (s *server) viewAt(at placeParams) *analysis.View {
	path := pathOf(at.URI)
	if path == "" {
		return nil
	}
	if view := s.files.checkedScope(cmp.Or(pathOf(at.Folder), path)).workspace.Open(path); view != nil && view.Script == nil {
		return view
	}
	return nil
}

// snapshotAt returns the settings that apply with a settings file, in a folder,
// or in the workspace folder of any other file.
func (s *server) snapshotAt(at placeParams) *settings.Snapshot {
	if view := s.viewAt(at); view != nil {
		return view.Snapshot
	}
	path := cmp.Or(pathOf(at.Folder), pathOf(at.URI))
	w := *s.files.checkedScope(path).workspace
	if path != "" && vfs.IsDir(w.Env.FS, path) {
		w.Env.Dir = path
	} else if env, _, ok := settings.Locate(w.Env, pathOf(at.URI)); ok {
		w.Env.Dir = env.Dir // the file is missing, but its project is not
	}
	return w.Snapshot()
}

func (s *server) status(params *placeParams) (any, error) {
	view := s.viewAt(*params)
	if view == nil || view.Document == nil {
		return nil, nil
	}
	return statusResult{view.Document.Layer.String(), view.Document.State.String(), display.Plain(report.LoadSummary(view))}, nil
}

func (s *server) effective(params *effectiveParams) (any, error) {
	snapshot := s.snapshotAt(params.placeParams)
	report, err := report.NewEffective(snapshot, report.EffectiveOptions{Narrow: params.Narrow})
	if err != nil {
		return nil, jsonrpc2.NewError(jsonrpc2.InternalError, err.Error())
	}
	return s.page(snapshot, report.Text()), nil
}

func (s *server) can(params *canParams) (any, error) {
	var calls []permission.Call
	for _, text := range append([]string{params.Call}, params.Earlier...) {
		call, err := permission.ParseCallOrCommand(text)
		if err != nil {
			return nil, jsonrpc2.NewError(jsonrpc2.InvalidParams, display.Plain(secret.Mask(err.Error())))
		}
		calls = append(calls, call)
	}
	snapshot := s.snapshotAt(params.placeParams)
	report := report.NewCan(project.StartSession(snapshot, permission.Terminal, ""), calls, nil, false)
	first := report.Results[0]
	result := canResult{page: s.page(snapshot, report.Text(false)), Call: first.Call, Decision: first.Decision, Reason: display.Plain(display.Printable(first.Reason))}
	if first.Rule != nil {
		result.Rule = &decidingRule{display.Printable(*first.Rule), place{s.files.uriOf(*first.File), *first.Line}}
	}
	return result, nil
}

func (s *server) audit(params *auditParams) (any, error) {
	snapshot := s.snapshotAt(params.placeParams)
	if err := snapshot.PastLimit(); err != nil {
		return nil, jsonrpc2.NewError(jsonrpc2.InternalError, err.Error())
	}
	return s.page(snapshot, report.AuditOf(snapshot, params.Markdown)), nil
}

func (s *server) layers(params *placeParams) (any, error) {
	layers := []layerResult{}
	snapshot := s.snapshotAt(*params)
	for _, candidate := range snapshot.Candidates() {
		_, err := vfs.Stat(snapshot.FS, candidate.Path)
		layers = append(layers, layerResult{candidate.Layer.String(), s.files.uriOf(candidate.Path), err == nil})
	}
	return layers, nil
}
