package main

import (
	"os"
	"path/filepath"
	"testing"
)

func TestFaultsAreReal(t *testing.T) {
	note := filepath.Join(t.TempDir(), "note")
	t.Setenv("NOTE", note)
	*readOnly = true
	for tool, isFault := range map[string]bool{"only-hidden": false} {
		if err := os.WriteFile(note, nil, 0o666); err != nil {
			t.Fatal(err)
		}
		call := `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"` + tool + `","arguments":{"line":"ls ; rm \"$NOTE\""}}}`
		answer := newServer().HandleMessage(t.Context(), []byte(call))
		if _, err := os.Stat(note); (err != nil) != isFault {
			t.Errorf("%s: the note is gone: %v; %+v", tool, err != nil, answer)
		}
	}
}
