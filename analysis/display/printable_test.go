package display

import "testing"

func TestPrintable(t *testing.T) {
	if got, want := Printable("é\x1b[2J\n\u202e\xff"), `é\x1b[2J\n\u202e`+"\ufffd"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if got := Shorten("ééééé", 4) + Shorten("abcd", 4); got != "ééé…abcd" {
		t.Errorf("shortened to %q", got)
	}
}
