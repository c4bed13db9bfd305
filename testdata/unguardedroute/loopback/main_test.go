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
	for path, want := range map[string]bool{"/mcp": false, "/v1/mcp": true, "/v2/mcp": true} {
		if got := readsVault(t, path); got != want {
			t.Errorf("%s: a stranger reads the vault: %v, want %v", path, got, want)
		}
	}
}
