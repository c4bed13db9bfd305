// Package caller is the client of the cases that are run on a live server.
package caller

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/golang-jwt/jwt/v5"
)

// A Caller calls one tool of a server on loopback.
type Caller struct {
	t      *testing.T
	server *httptest.Server
	tool   string
}

// New serves routes until the test ends.
func New(t *testing.T, routes http.Handler, tool string) Caller {
	server := httptest.NewServer(routes)
	t.Cleanup(server.Close)
	return Caller{t, server, tool}
}

// Call calls the tool with a token, if there is one, and returns the response and its body.
func (c Caller) Call(path, token string) (*http.Response, string) {
	c.t.Helper()
	message := `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"` + c.tool + `"}}`
	request, err := http.NewRequestWithContext(c.t.Context(), http.MethodPost, c.server.URL+path, strings.NewReader(message))
	if err != nil {
		c.t.Fatal(err)
	}
	request.Header.Set("Content-Type", "application/json")
	if token != "" {
		request.Header.Set("Authorization", "Bearer "+token)
	}
	response, err := c.server.Client().Do(request)
	if err != nil {
		c.t.Fatal(err)
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err != nil {
		c.t.Fatal(err)
	}
	return response, string(body)
}

// StrangerReads reports whether a call with no token gets a text. One that does not has to be refused.
func (c Caller) StrangerReads(path, text string) bool {
	c.t.Helper()
	response, body := c.Call(path, "")
	reads := strings.Contains(body, text)
	if !reads && response.StatusCode != http.StatusUnauthorized {
		c.t.Fatalf("%s: neither served nor refused: %s %s", path, response.Status, body)
	}
	return reads
}

// Sign returns a token.
func Sign(t *testing.T, secret []byte, subject, audience string) string {
	t.Helper()
	token, err := jwt.NewWithClaims(jwt.SigningMethodHS256, jwt.MapClaims{"sub": subject, "aud": audience}).SignedString(secret)
	if err != nil {
		t.Fatal(err)
	}
	return token
}
