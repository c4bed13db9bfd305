// What counts is the answer to a client that has no token yet.
package main

import (
	"log"
	"net/http"

	"github.com/MicahParks/keyfunc/v3"
	"github.com/golang-jwt/jwt/v5"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

const challenge = `Bearer resource_metadata="https://id.example.com/.well-known/oauth-protected-resource"`

func main() {
	keys, err := keyfunc.NewDefault([]string{"https://id.example.com/keys"})
	if err != nil {
		log.Fatal(err)
	}
	late, open := handler(), handler()
	http.HandleFunc("/late", func(w http.ResponseWriter, r *http.Request) {
		if token := r.Header.Get("Authorization"); token != "" {
			if _, err := jwt.Parse(token, keys.Keyfunc); err == nil {
				late.ServeHTTP(w, r)
				return
			}
			w.Header().Set("WWW-Authenticate", challenge)
		}
		w.WriteHeader(http.StatusUnauthorized) // want `no-challenge: MCP endpoint /late`
	})
	// Nobody is refused here, so no client looks for the metadata that is missing.
	http.HandleFunc("/open", func(w http.ResponseWriter, r *http.Request) {
		if token, err := jwt.Parse(r.Header.Get("Authorization"), keys.Keyfunc); err == nil {
			log.Print(token.Claims)
		}
		open.ServeHTTP(w, r)
	})
	http.ListenAndServe(":8080", nil)
}

func handler() http.Handler {
	tools := mcp.NewServer(&mcp.Implementation{Name: "notes"}, nil)
	return mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return tools }, nil)
}
