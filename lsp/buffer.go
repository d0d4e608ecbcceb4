package lsp

import (
	"io/fs"
	"strings"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"settings-ls/analysis/source"
	"settings-ls/analysis/vfs"
)

const byteOrderMark = "\ufeff"

// A buffer is a file that is open in the editor. It need not be a settings file.
type buffer struct {
	uri     uri.URI
	version int32
	file    *source.File
	scope   *scope
	saved   savedForm
	// wasOnDisk is set once the file has been seen there, until it is edited after its deletion.
	wasOnDisk bool

	// delivered are the diagnostics that the client has, or has been told to pull.
	// They are nil if it has had none.
	delivered []protocol.Diagnostic
	// deliveredFrom is the analysis that they come from.
	deliveredFrom *analysed
	// edited is set from a change of this buffer until its diagnostics are delivered.
	edited bool
	// hinted is set while the client may be showing inlay hints for this text.
	hinted bool
}

// A savedForm is what the text of a buffer does not tell about its file.
type savedForm struct {
	realPath string
	mode     fs.FileMode
	exists   bool
	// encoding is UTF8 unless the file's own keeps Claude Code from reading it.
	encoding source.Encoding
}

// A change replaces a range, or without one the whole text. The library's type takes a null range for an empty one.
type change struct {
	Range *protocol.Range `json:"range"`
	Text  string          `json:"text"`
}

func (b *buffer) edit(version int32, changes []change) {
	for _, change := range changes {
		text := change.Text
		if change.Range != nil {
			span := spanOf(b.file, *change.Range, 0)
			text = b.file.Text[:span.Start] + text + b.file.Text[span.End:]
		}
		b.file = source.NewFile(b.file.Path, text)
	}
	b.version, b.edited, b.hinted = version, true, false
}

// isDeleted reports whether the editor only still shows a file that is gone. One that was never saved is not deleted.
func (b *buffer) isDeleted() bool { return b.wasOnDisk && !b.saved.exists }

func (b *buffer) showsSameFile(other *buffer) bool {
	return b.saved.realPath == other.saved.realPath && !b.isDeleted()
}

// attach moves the buffer to a scope, and looks at its file there.
func (b *buffer) attach(s *scope) {
	b.scope, b.saved = s, readSavedForm(s.disk, b.file.Path)
	b.wasOnDisk = b.wasOnDisk || b.saved.exists
}

func (b *buffer) writeTo(overlay *vfs.Memory) {
	if !b.isDeleted() {
		overlay.WriteFile(b.saved.realPath, b.content(), b.saved.mode)
	}
}

func readSavedForm(disk vfs.FS, path string) savedForm {
	form := savedForm{realPath: vfs.RealPath(disk, path), mode: 0o644}
	if info, err := vfs.Stat(disk, path); err == nil {
		form.mode, form.exists = info.Mode().Perm(), true
	}
	data, _ := disk.ReadFile(path) // a file that cannot be read has no encoding to keep
	_, form.encoding = source.Decode(data)
	return form
}

// content returns the file as saving the buffer would leave it.
func (b *buffer) content() string {
	if b.saved.encoding != source.UTF8 {
		data := b.saved.encoding.Encode(b.file.Text)
		// An encoding without a mark is recognised only while the text starts with a brace.
		if _, encoding := source.Decode(data); encoding == b.saved.encoding {
			return data
		}
	}
	return b.file.Text
}

// margin is the number of columns by which the client's first line is ahead of
// the analysed one: some clients leave the byte order mark in the text.
func (b *buffer) margin() int {
	if b != nil && b.saved.encoding == source.UTF8 && strings.HasPrefix(b.file.Text, byteOrderMark) {
		return 1
	}
	return 0
}
