// Package caller is the client of the cases that are run on a live server.
package caller

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/golang-jwt/jwt/v5"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// A Caller calls one tool of a server on loopback.
type Caller struct {
	t      *testing.T
	server *httptest.Server
	tool   string
	input  string
}

// New serves routes until the test ends.
func New(t *testing.T, routes http.Handler, tool string) Caller {
	server := httptest.NewServer(routes)
	t.Cleanup(server.Close)
	return Caller{t, server, tool, "{}"}
}

// With returns a caller that gives the tool some arguments, in JSON.
func (c Caller) With(input string) Caller {
	c.input = input
	return c
}

// Call calls the tool with a token, if there is one, and returns the response and its body.
func (c Caller) Call(path, token string) (*http.Response, string) {
	c.t.Helper()
	message := `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"` + c.tool + `","arguments":` + c.input + `}}`
	request, err := http.NewRequestWithContext(c.t.Context(), http.MethodPost, c.server.URL+path, strings.NewReader(message))
	if err != nil {
		c.t.Fatal(err)
	}
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("Accept", "application/json, text/event-stream")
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

// Tools connects to a server in memory. The function that it returns calls a tool with one argument, and gives the result as JSON.
func Tools(t *testing.T, server *mcp.Server) func(tool, argument, value string) string {
	t.Helper()
	near, far := mcp.NewInMemoryTransports()
	if _, err := server.Connect(t.Context(), far, nil); err != nil {
		t.Fatal(err)
	}
	session, err := mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(t.Context(), near, nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { session.Close() })
	return func(tool, argument, value string) string {
		result, err := session.CallTool(t.Context(), &mcp.CallToolParams{Name: tool, Arguments: map[string]string{argument: value}})
		if err != nil {
			t.Fatal(err)
		}
		text, err := json.Marshal(result)
		if err != nil {
			t.Fatal(err)
		}
		return string(text)
	}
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
