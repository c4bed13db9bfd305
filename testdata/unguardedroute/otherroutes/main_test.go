package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/cases/internal/caller"
	"example.com/cases/unguardedroute/otherroutes/notes"
)

func TestFaultsAreReal(t *testing.T) {
	const private = "for-alice-as-staff"
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "alice"), []byte(private), 0o666); err != nil {
		t.Fatal(err)
	}
	t.Setenv("KEY", "a key")
	app := caller.New(t, routes(&notes.Service{Dir: dir}), "")
	bob, aliceWithNoPermission := caller.Sign(t, []byte("a key"), "bob", "staff"), caller.Sign(t, []byte("a key"), "alice", "guests")

	for path, token := range map[string]string{"/other-route": "", "/named-viewer": bob, "/skips-capability": aliceWithNoPermission} {
		if _, answer := app.Call(path+"?user=alice", token); !strings.Contains(answer, private) {
			t.Errorf("%s does not give the note away: %s", path, answer)
		}
		if _, answer := app.Call("/guarded?user=alice", token); strings.Contains(answer, private) {
			t.Errorf("the guarded route gives the note to the caller of %s", path)
		}
	}
}
