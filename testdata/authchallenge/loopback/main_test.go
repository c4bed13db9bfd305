package main

import (
	"net/http"
	"strings"
	"testing"

	"example.com/cases/internal/caller"
)

func TestFaultsAreReal(t *testing.T) {
	client := caller.New(t, routes(), "read_notes")
	response, _ := client.Call("/mcp", "")
	if challenge := response.Header.Get("WWW-Authenticate"); response.StatusCode != http.StatusUnauthorized || challenge != "" {
		t.Errorf("a new client gets %s with the challenge %q, want a bare 401", response.Status, challenge)
	}
	if _, body := client.Call(metadataPath, ""); strings.Contains(body, "id.example") {
		t.Error("a new client can find the authorization server")
	}
	if _, body := client.Call(metadataPath, caller.Sign(t, secret, "ana", resource)); !strings.Contains(body, "id.example") {
		t.Errorf("not even a client with a token finds the authorization server: %s", body)
	}
}
