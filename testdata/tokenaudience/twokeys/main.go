// A token is tried with one key and then another. Each try has to check the audience.
package main

import (
	"log"
	"net/http"
	"strings"

	"github.com/golang-jwt/jwt/v5"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

var audience = jwt.WithAudience("https://notes.example/mcp")

func current(*jwt.Token) (any, error)  { return []byte("the current key"), nil }
func previous(*jwt.Token) (any, error) { return []byte("the previous key"), nil }

func main() {
	http.Handle("/first", guarded(func(raw string) error {
		_, err := jwt.Parse(raw, current) // want `missing: MCP endpoint /first accepts a token`
		if err != nil {
			_, err = jwt.Parse(raw, previous, audience)
		}
		return err
	}))
	http.Handle("/second", guarded(func(raw string) error {
		_, err := jwt.Parse(raw, current, audience)
		if err != nil {
			_, err = jwt.Parse(raw, previous) // want `missing: MCP endpoint /second accepts a token`
		}
		return err
	}))
	http.Handle("/both", guarded(func(raw string) error {
		_, err := jwt.Parse(raw, current, audience)
		if err != nil {
			_, err = jwt.Parse(raw, previous, audience)
		}
		return err
	}))
	log.Fatal(http.ListenAndServe(":8080", nil))
}

func guarded(verify func(raw string) error) http.Handler {
	tools := sdk.NewServer(&sdk.Implementation{Name: "notes"}, nil)
	next := sdk.NewStreamableHTTPHandler(func(*http.Request) *sdk.Server { return tools }, nil)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if verify(strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer ")) != nil {
			http.Error(w, "unauthorized", http.StatusUnauthorized)
			return
		}
		next.ServeHTTP(w, r)
	})
}
