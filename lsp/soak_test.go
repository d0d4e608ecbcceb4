package lsp

import (
	"flag"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"
	"unicode/utf8"

	"go.lsp.dev/protocol"

	"settings-ls/analysis/display"
)

var soakEdits = flag.Int("soak", 2000, "the number of random edits in TestSoak")

const soakText = `{
  "model": "opus", "language": "é😀",
  "env": {"effortLevel": "high", "PATH": "/a:$PATH"},
  "permissions": {
    "defaultMode": "auto",
    "allow": ["Bash", "Bash(git push origin *)", "Read(./src/**)", "mcp__db__*"],
    "deny": ["Bash(git push:*)", "Read(.env)", "WebFetch(domain:*.a.test)"]
  },
  "hooks": {"PreToolUse": [{"matcher": "Edit|Write", "hooks": [{"type": "command", "command": "./guard.sh"}]}]}
}
`

var soakPieces = []string{
	"", "", `"`, ",", ":", "{", "}", "[", "]", "\n", "\r\n", " ", "x", "*", "/", "//", `\`, "(", ")", "é", "😀", "true", `"Read(a)", `, `"verbose": true,`,
}

// positionIn is written apart from the server's own conversion, which it checks.
func positionIn(text string, offset int) protocol.Position {
	line := text[strings.LastIndexByte(text[:offset], '\n')+1 : offset]
	return protocol.Position{Line: uint32(strings.Count(text[:offset], "\n")), Character: uint32(len(utf16.Encode([]rune(line))))}
}

// boundary moves an offset out of a character or a line end.
func boundary(text string, offset int) int {
	for offset = min(offset, len(text)); offset > 0 && offset < len(text) && (!utf8.RuneStart(text[offset]) || text[offset-1] == '\r'); {
		offset--
	}
	return offset
}

func liveHeap() uint64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return stats.HeapAlloc
}

// TestSoak edits three layers at random. The server's findings must end as those
// of a fresh check, and its memory must not grow.
func TestSoak(t *testing.T) {
	const round = 40 // edits, after which the files start again from soakText
	random := rand.New(rand.NewPCG(1, 2))
	names := []string{userFile, projectFile, localFile}
	methods := []string{"hover", "completion", "definition", "references", "documentSymbol", "inlayHint", "codeAction"}
	e := newEditor(t)
	e.start(capable)
	texts, latest := map[string]string{}, map[string][]finding{}
	for _, name := range names {
		e.open(name, "")
	}
	var warm uint64
	for i := range *soakEdits {
		if i%round == 0 {
			for _, name := range names {
				texts[name] = soakText
				e.replace(name, soakText)
			}
		}
		name := names[random.IntN(len(names))]
		text, piece := texts[name], soakPieces[random.IntN(len(soakPieces))]
		start := boundary(text, random.IntN(len(text)+1))
		end := boundary(text, start+random.IntN(3)*random.IntN(4))
		edited := protocol.Range{Start: positionIn(text, start), End: positionIn(text, end)}
		texts[name] = text[:start] + piece + text[end:]
		e.send(e.change(name, i+3, object{"range": edited, "text": piece}))

		params := e.about(name)
		params["position"], params["range"] = edited.Start, edited
		e.answer("textDocument/"+methods[random.IntN(len(methods))], params)
		published := e.published()
		for _, name := range names {
			if found, ok := published[e.uri(name)]; ok {
				latest[name] = found
			}
		}
		e.seen = nil
		if i == *soakEdits/4 {
			warm = liveHeap()
		}
	}
	final := liveHeap()
	t.Logf("live heap: %d KiB after %d edits, %d KiB after %d", warm>>10, *soakEdits/4, final>>10, *soakEdits)
	if final > warm+2<<20 {
		t.Error("memory grows")
	}
	e.wantFreshFindings(texts, latest)
}

func (e *editor) wantFreshFindings(texts map[string]string, latest map[string][]finding) {
	for name, text := range texts {
		e.write(name, text)
	}
	fresh := e.options.Workspace
	fresh.Env.Dir = e.path(repo)
	for name, text := range texts {
		var want []finding
		for _, d := range fresh.Open(e.path(name)).Diagnostics().Diagnostics {
			want = append(want, finding{Range: protocol.Range{Start: positionIn(text, d.Span.Start), End: positionIn(text, d.Span.End)}, Code: d.Check.ID, Message: display.Plain(d.Message())})
		}
		if len(want) == 0 || !slices.EqualFunc(latest[name], want, func(a, b finding) bool { return a.Range == b.Range && a.Code == b.Code && a.Message == b.Message }) {
			e.Errorf("%s:\n%s\nthe server has %v\na fresh check has %v", name, text, latest[name], want)
		}
	}
}
