package lsp

import (
	"cmp"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"settings-ls/analysis/display"
	"settings-ls/analysis/report"
	"settings-ls/analysis/settings"
	"settings-ls/analysis/source"
)

// A page is a report for an editor to show as a document.
type page struct {
	Text    string      `json:"text"`
	Project projectName `json:"project"`
	Links   []link      `json:"links"`
}

type projectName struct {
	Name string `json:"name"`
	Path string `json:"path"`
}

// A link leads from where a page names a file to that file.
type link struct {
	Range protocol.Range `json:"range"`
	place
}

// A place is a line, counted from 1.
type place struct {
	URI  uri.URI `json:"uri"`
	Line int     `json:"line"`
}

func (s *server) page(snapshot *settings.Snapshot, text string) page {
	return page{
		Text: text, Links: s.linksIn(snapshot, text),
		Project: projectName{display.Printable(filepath.Base(snapshot.Dir)), display.Printable(display.ShortPath("", snapshot.Home, snapshot.Dir))},
	}
}

// linksIn finds the snapshot's files in a report. Whatever the user's text in it says, no link leads anywhere else.
func (s *server) linksIn(snapshot *settings.Snapshot, text string) []link {
	links, paths := []link{}, map[string]string{}
	for _, d := range slices.Concat(snapshot.Documents, snapshot.Neighbours()) {
		paths[display.Printable(display.ShortPath(snapshot.Dir, snapshot.Home, d.Path))] = d.Path
	}
	layers := report.LayerNames(snapshot.Documents)
	for path, layer := range layers {
		paths[layer] = path
	}
	names := slices.SortedFunc(maps.Keys(paths), func(a, b string) int { return cmp.Compare(len(b), len(a)) })
	for i, name := range names {
		names[i] = regexp.QuoteMeta(strings.ToValidUTF8(name, ""))
	}
	if len(names) == 0 {
		return links
	}
	file := source.NewFile("", text)
	for _, at := range regexp.MustCompile("[ (`]("+strings.Join(names, "|")+`)(?::(\d+))?`).FindAllStringSubmatchIndex(text, -1) {
		name, line := text[at[2]:at[3]], 1
		if at[4] >= 0 {
			line, _ = strconv.Atoi(text[at[4]:at[5]]) // one that overflows is the last
		} else if layers[paths[name]] == name {
			continue // only a word
		}
		links = append(links, link{rangeOf(file.Span(at[2], at[1]), 0), place{s.files.uriOf(paths[name]), line}})
	}
	return links
}
