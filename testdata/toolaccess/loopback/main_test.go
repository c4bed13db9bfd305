package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/cases/internal/caller"
)

func TestFaultsAreReal(t *testing.T) {
	const private = "for-alice"
	archive := filepath.Join(t.TempDir(), "archive")
	t.Setenv("ARCHIVE", archive)
	t.Setenv("KEY", "a key")
	app := routes(&Store{notes: map[string]Note{"1": {"1", "alice", private}}})
	bob := caller.Sign(t, []byte("a key"), "bob", "")

	for _, check := range []string{"unchecked-record", "tenant-filter", "identity-from-argument", "skipped-permission"} {
		for tool, isFault := range map[string]bool{check: true, check + "-twin": false} {
			if err := os.WriteFile(archive, nil, 0o666); err != nil {
				t.Fatal(err)
			}
			_, answer := caller.New(t, app, tool).With(`{"id":"1","user":"alice"}`).Call("/mcp", bob)
			_, err := os.Stat(archive)
			if getsFurther := strings.Contains(answer, private) || err != nil; getsFurther != isFault || !strings.Contains(answer, `"result"`) {
				t.Errorf("%s: bob gets further than he may: %v; %s", tool, getsFurther, answer)
			}
		}
	}
}
