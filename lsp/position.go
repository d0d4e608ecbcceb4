package lsp

import (
	"path/filepath"
	"runtime"
	"strings"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"settings-ls/analysis/source"
)

// pathOf returns the absolute path that a URI names, or "".
func pathOf(u uri.URI) string {
	if path := nativePath(u, runtime.GOOS); filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return ""
}

func nativePath(u uri.URI, goos string) string {
	if !u.IsFile() {
		return ""
	}
	if goos != "windows" {
		return uri.FsPathFor(u, uri.PlatformPOSIX, false)
	}
	path := uri.FsPathFor(u, uri.PlatformWindows, false)
	if len(path) > 1 && path[1] == ':' {
		// VS Code writes c: where Windows, and so the home folder, has C:.
		return strings.ToUpper(path[:1]) + path[1:]
	}
	return path
}

// offsetOf converts a position from the client. For margin, see buffer.margin.
func offsetOf(file *source.File, p protocol.Position, margin int) int {
	character := int(p.Character)
	if p.Line == 0 {
		character -= margin
	}
	return file.OffsetUTF16(int(p.Line), character)
}

func spanOf(file *source.File, r protocol.Range, margin int) source.Span {
	start := offsetOf(file, r.Start, margin)
	return file.Span(start, max(start, offsetOf(file, r.End, margin)))
}

func positionOf(file *source.File, offset, margin int) protocol.Position {
	line, character := file.UTF16Position(offset)
	if line == 0 {
		character += margin
	}
	return protocol.Position{Line: uint32(line), Character: uint32(character)}
}

func rangeOf(span source.Span, margin int) protocol.Range {
	return protocol.Range{Start: positionOf(span.File, span.Start, margin), End: positionOf(span.File, span.End, margin)}
}

// uriOf names a file as the client does, if it has it open.
func (f *files) uriOf(path string) uri.URI {
	if b := f.bufferShowing(path); b != nil {
		return b.uri
	}
	return uri.File(path)
}

func (f *files) location(span source.Span) protocol.Location {
	return protocol.Location{URI: f.uriOf(span.File.Path), Range: rangeOf(span, f.bufferShowing(span.File.Path).margin())}
}

func (f *files) locations(spans []source.Span) []protocol.Location {
	locations := make([]protocol.Location, len(spans))
	for i, span := range spans {
		locations[i] = f.location(span)
	}
	return locations
}
