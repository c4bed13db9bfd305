package main

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/golang-jwt/jwt/v5"
)

func TestFaultsAreReal(t *testing.T) {
	server := httptest.NewServer(routes())
	defer server.Close()
	response, _ := call(t, server, "/mcp", "")
	if challenge := response.Header.Get("WWW-Authenticate"); response.StatusCode != http.StatusUnauthorized || challenge != "" {
		t.Errorf("a new client gets %s with the challenge %q, want a bare 401", response.Status, challenge)
	}
	if _, body := call(t, server, metadataPath, ""); strings.Contains(body, "id.example") {
		t.Error("a new client can find the authorization server")
	}
	if _, body := call(t, server, metadataPath, sign(t, "ana", resource)); !strings.Contains(body, "id.example") {
		t.Errorf("not even a client with a token finds the authorization server: %s", body)
	}
}

func sign(t *testing.T, subject, audience string) string {
	t.Helper()
	token, err := jwt.NewWithClaims(jwt.SigningMethodHS256, jwt.MapClaims{"sub": subject, "aud": audience}).SignedString(secret)
	if err != nil {
		t.Fatal(err)
	}
	return token
}

// call calls the tool with a token, if there is one, and returns the response and its body.
func call(t *testing.T, server *httptest.Server, path, token string) (*http.Response, string) {
	t.Helper()
	message := `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"read_notes"}}`
	request, err := http.NewRequestWithContext(t.Context(), http.MethodPost, server.URL+path, strings.NewReader(message))
	if err != nil {
		t.Fatal(err)
	}
	request.Header.Set("Content-Type", "application/json")
	if token != "" {
		request.Header.Set("Authorization", "Bearer "+token)
	}
	response, err := server.Client().Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err != nil {
		t.Fatal(err)
	}
	return response, string(body)
}
