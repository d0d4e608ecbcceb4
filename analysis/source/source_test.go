package source

import (
	"strings"
	"testing"
	"unicode/utf16"
)

func TestPositions(t *testing.T) {
	f := NewFile("f", "a\r\né😀x\rz")
	x := strings.Index(f.Text, "x")
	if got := f.Position(x); got != (Position{2, 3}) {
		t.Errorf("Position = %v", got)
	}
	if line, character := f.UTF16Position(x); line != 1 || character != 3 {
		t.Errorf("UTF16Position = %d:%d", line, character)
	}
	for _, test := range [][3]int{{1, 3, x}, {1, 2, x - 4}, {0, 99, 1}, {2, 0, x + 2}, {9, 0, len(f.Text)}} {
		if got := f.OffsetUTF16(test[0], test[1]); got != test[2] {
			t.Errorf("OffsetUTF16(%d, %d) = %d, want %d", test[0], test[1], got, test[2])
		}
	}
}

func FuzzPositions(f *testing.F) {
	f.Add("a\r\né😀x\rz\n\xff\n", 7)
	f.Fuzz(func(t *testing.T, text string, earlier int) {
		file := NewFile("f", text)
		for offset := range text + "." {
			if strings.HasSuffix(text[:offset], "\r") && strings.HasPrefix(text[offset:], "\n") {
				continue
			}
			file.Position(earlier) // an earlier conversion must not matter
			line, character := file.UTF16Position(offset)
			before := text[strings.LastIndexAny(text[:offset], "\r\n")+1 : offset]
			if character != len(utf16.Encode([]rune(before))) || file.OffsetUTF16(line, character) != offset {
				t.Fatalf("offset %d maps to %d:%d", offset, line, character)
			}
		}
	})
}

func TestEncodingsRoundTrip(t *testing.T) {
	const text = `{"a": "é😀"}`
	for e := range Encoding(len(encodings)) {
		if got, found := Decode(e.Encode(text)); got != text || found != e {
			t.Errorf("%s: decoded %q as %s", e, got, found)
		}
	}
	latin1 := "\"caf\xe9\""
	if text, e := Decode(latin1); e.Encode(text) != latin1 {
		t.Errorf("invalid UTF-8 became %q", e.Encode(text))
	}
}

func TestPositionsOnLongLinesInAnyOrder(t *testing.T) {
	const unit = "aé😀" // 7 bytes, 3 code points, 4 UTF-16 units
	line := strings.Repeat(unit, 300)
	f := NewFile("f", "x\r\n"+line+"\n"+line)
	for i := 300; i >= 0; i-- {
		for number, start := range map[int]int{2: 3, 3: 4 + len(line)} {
			offset := start + i*len(unit)
			if _, units := f.UTF16Position(offset); f.Position(offset) != (Position{number, 3*i + 1}) || units != 4*i {
				t.Fatalf("offset %d: %v, %d units", offset, f.Position(offset), units)
			}
		}
	}
}
