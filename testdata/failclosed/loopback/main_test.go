package main

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

// readsVault reports whether a call with no credential gets the tool's output.
func readsVault(t *testing.T, path string) bool {
	t.Helper()
	server := httptest.NewServer(routes())
	defer server.Close()
	call := `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"read_vault"}}`
	response, err := server.Client().Post(server.URL+path, "application/json", strings.NewReader(call))
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err != nil {
		t.Fatal(err)
	}
	read := strings.Contains(string(body), "the contents of the vault")
	if !read && response.StatusCode != http.StatusUnauthorized {
		t.Fatalf("%s: neither served nor refused: %s %s", path, response.Status, body)
	}
	return read
}

func TestFaultsAreReal(t *testing.T) {
	for secret, want := range map[string]bool{"": true, "set": false} {
		t.Setenv("VAULT_TOKEN", secret)
		for _, path := range []string{"/optional", "/compared"} {
			if got := readsVault(t, path); got != want {
				t.Errorf("%s with the secret %q: a stranger reads the vault: %v, want %v", path, secret, got, want)
			}
		}
	}
}
