package main

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/golang-jwt/jwt/v5"
)

func TestFaultIsReal(t *testing.T) {
	received := make(chan string, 2)
	spelling := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { received <- bearer(r.Header) }))
	defer spelling.Close()
	t.Setenv("SPELLING_URL", spelling.URL)
	server := httptest.NewServer(routes())
	defer server.Close()

	if response, _ := call(t, server, "/", ""); response.StatusCode != http.StatusUnauthorized {
		t.Fatalf("a call with no token gets %s", response.Status)
	}
	if _, body := call(t, server, "/", sign(t, "ana", resource)); !strings.Contains(body, "the notes") {
		t.Fatalf("the user does not read the notes: %s", body)
	}
	if _, body := call(t, server, "/", <-received); !strings.Contains(body, "the notes") {
		t.Errorf("what the other service received does not read the notes: %s", body)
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
