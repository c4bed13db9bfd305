package main

import (
	"testing"

	"example.com/cases/internal/caller"
)

func TestFaultsAreReal(t *testing.T) {
	for secret, want := range map[string]bool{"": true, "set": false} {
		t.Setenv("VAULT_TOKEN", secret)
		client := caller.New(t, routes(), "read_vault")
		for _, path := range []string{"/optional", "/compared"} {
			if got := client.StrangerReads(path, "the contents of the vault"); got != want {
				t.Errorf("%s with the secret %q: a stranger reads the vault: %v, want %v", path, secret, got, want)
			}
		}
	}
}
