package main

import (
	"testing"

	"example.com/cases/internal/caller"
)

func TestFaultsAreReal(t *testing.T) {
	client := caller.New(t, routes(), "read_vault")
	for path, want := range map[string]bool{"/mcp": false, "/v1/mcp": true, "/v2/mcp": true} {
		if got := client.StrangerReads(path, "the contents of the vault"); got != want {
			t.Errorf("%s: a stranger reads the vault: %v, want %v", path, got, want)
		}
	}
}
