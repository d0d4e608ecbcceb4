package lsp

import (
	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/uri"

	"settings-ls/analysis"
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
	methodLayers    = name + "/layers"
	methodDidChange = name + "/didChange"
)

// placeParams names a settings file, which need not be open, or a folder.
type placeParams struct {
	URI uri.URI `json:"uri"`
}

type statusResult struct {
	Layer  string `json:"layer"`
	State  string `json:"state"`
	Detail string `json:"detail"`
}

type effectiveResult struct {
	Text string `json:"text"`
}

type canParams struct {
	URI  uri.URI `json:"uri"`
	Call string  `json:"call"`
}

type canResult struct {
	Decision permission.Decision `json:"decision"`
	Text     string              `json:"text"`
}

type layerResult struct {
	Layer  string  `json:"layer"`
	URI    uri.URI `json:"uri"`
	Exists bool    `json:"exists"`
}

// viewAt returns nil for anything but a settings or configuration file.
func (s *server) viewAt(path string) *analysis.View {
	s.files.checkDisk()
	if path == "" {
		return nil
	}
	if view := s.files.workspaceFor(path).Open(path); view != nil && view.Script == nil {
		return view
	}
	return nil
}

// snapshotAt returns the settings that apply with a settings file, in a folder,
// or in the workspace folder of any other file.
func (s *server) snapshotAt(u uri.URI) *settings.Snapshot {
	path := pathOf(u)
	if view := s.viewAt(path); view != nil {
		return view.Snapshot
	}
	w := s.files.workspaceFor(path)
	if path != "" && vfs.IsDir(w.Env.FS, path) {
		w.Env.Dir = path
	}
	return w.Snapshot()
}

func (s *server) status(params *placeParams) (any, error) {
	view := s.viewAt(pathOf(params.URI))
	if view == nil || view.Document == nil {
		return nil, nil
	}
	return statusResult{view.Document.Layer.String(), view.Document.State.String(), report.LoadSummary(view)}, nil
}

func (s *server) effective(params *placeParams) (any, error) {
	report, err := report.NewEffective(s.snapshotAt(params.URI), report.EffectiveOptions{})
	if err != nil {
		return nil, jsonrpc2.NewError(jsonrpc2.InternalError, err.Error())
	}
	return effectiveResult{report.Text()}, nil
}

func (s *server) can(params *canParams) (any, error) {
	toolCall, err := permission.ParseCallOrCommand(params.Call)
	if err != nil {
		return nil, jsonrpc2.NewError(jsonrpc2.InvalidParams, secret.Mask(err.Error()))
	}
	report := report.NewCan(project.StartSession(s.snapshotAt(params.URI), permission.Terminal, ""), []permission.Call{toolCall}, nil, false)
	return canResult{report.Results[0].Decision, report.Text(false)}, nil
}

func (s *server) layers(params *placeParams) (any, error) {
	layers := []layerResult{}
	for _, candidate := range s.snapshotAt(params.URI).Candidates() {
		_, err := vfs.Stat(s.files.view(), candidate.Path)
		layers = append(layers, layerResult{candidate.Layer.String(), s.files.uriOf(candidate.Path), err == nil})
	}
	return layers, nil
}
