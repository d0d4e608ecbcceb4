package hooks

import (
	"slices"
	"strings"

	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/lint"
	"settings-ls/analysis/permission"
	"settings-ls/analysis/secret"
	"settings-ls/analysis/settings"
	"settings-ls/analysis/source"
)

var httpHookRestricted = &lint.Check{
	ID:       "http-hook-restricted",
	Severity: lint.Warning,
	Kinds:    settings.HookKinds,
	Summary:  "An HTTP hook's URL or header variable is not allowed.",
	Why: "A `$VAR` in a header is sent as empty text unless the handler's `allowedEnvVars` lists it, and `httpHookAllowedEnvVars` too where that " +
		"is set. A URL outside `allowedHttpHookUrls` is never called, and no variable is expanded in a URL.",
	Bad:  handlerExample("Stop", "", `"type": "http", "url": "https://ci.example.com/done", "headers": { "X-Token": "$CI_TOKEN" }`),
	Good: handlerExample("Stop", "", `"type": "http", "url": "https://ci.example.com/done", "headers": { "X-Token": "$CI_TOKEN" }, "allowedEnvVars": ["CI_TOKEN"]`),
	Run:  checkHTTPHooks,
}

func checkHTTPHooks(p *lint.Pass) {
	for _, h := range p.Document.Hooks {
		if h.Handler.Get("type").Str() != "http" {
			continue
		}
		url := h.Handler.Get("url")
		if list := httpLimit(p, "allowedHttpHookUrls"); list != nil && !slices.ContainsFunc(list.Strings(), func(pattern string) bool { return mayAllowURL(pattern, url.Text) }) {
			p.Report(lint.Diagnostic{
				Span: url.Span, Cause: list.Document, Related: []lint.Related{{Span: list.Node.Span, Message: "the allowed URLs"}},
				Consequence: "`allowedHttpHookUrls` does not cover this URL, so the hook never runs",
				Remedy:      "add it there",
			})
		}
		for start, end := range lint.References(url.Text) {
			p.Report(lint.Diagnostic{Span: url.SubSpan(start, end), Consequence: "variables are expanded in headers only, so this is sent as it is written", Remedy: "write the URL out, or pass the value in a header"})
		}
		for _, header := range h.Handler.Get("headers").Members() {
			checkHeader(p, h.Handler, header)
		}
	}
}

// httpLimit returns an allowlist that binds this file's HTTP hooks, or nil.
func httpLimit(p *lint.Pass, key string) *settings.Value {
	list := p.Snapshot.Lookup(key)
	if list == nil || p.Document.Layer == settings.Managed && list.Document.Layer != settings.Managed {
		return nil
	}
	return list
}

// mayAllowURL is lenient: it asks only that the text around the pattern's stars appears in order.
func mayAllowURL(pattern, url string) bool {
	return permission.MatchesStars(strings.ToLower("*"+pattern+"*"), strings.ToLower(url)+"/")
}

func checkHeader(p *lint.Pass, handler, header *jsonc.Node) {
	shown, _ := secret.MaskAt(header, header.Str()).(string)
	for start, end := range lint.References(header.Str()) {
		name := strings.Trim(header.Text[start:end], "${}")
		d := lint.Diagnostic{Span: header.SubSpan(start, end)}
		switch limit := httpLimit(p, "httpHookAllowedEnvVars"); {
		case !slices.ContainsFunc(handler.Get("allowedEnvVars").Elements(), func(n *jsonc.Node) bool { return n.Text == name }):
			d.Consequence, d.Remedy = "this variable is sent as empty text", "list it in the hook's `allowedEnvVars`"
			if strings.Contains(shown, name) { // or else the fix would copy a credential to where nothing masks it
				d.Fixes = lint.UnsafeFix("Add to allowedEnvVars", func() []source.Edit { return jsonc.Append(handler, []string{"allowedEnvVars"}, jsonc.Quote(name)) })
			}
		case limit != nil && !slices.Contains(limit.Strings(), name):
			d.Consequence, d.Remedy, d.Cause = "this variable is sent as empty text", "list it in `httpHookAllowedEnvVars` too", limit.Document
			d.Related = []lint.Related{{Span: limit.Node.Span, Message: "the allowed variables"}}
		default:
			continue
		}
		p.Report(d)
	}
}
