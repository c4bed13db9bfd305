// The session check's 401 has no challenge, and never answers a request for the MCP endpoint, which it exempts.
package main

import (
	"context"
	"net/http"
	"slices"

	"github.com/mcplint/mcplint/mcpadapter"
)

var sessions = map[string]bool{}

func signedIn(public []string, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !slices.Contains(public, r.URL.Path) {
			if cookie, err := r.Cookie("session"); err != nil || !sessions[cookie.Value] {
				w.WriteHeader(http.StatusUnauthorized)
				return
			}
		}
		next.ServeHTTP(w, r)
	})
}

func main() {
	const issuer = "https://id.example.com"
	agent, _ := mcpadapter.NewHandler(mcpadapter.Config[string]{
		Resource: "https://notes.example.com/mcp", Issuer: issuer,
		Verify: mcpadapter.JWTVerifier(context.Background(), mcpadapter.JWTOptions{Issuer: issuer}),
	})
	public := mcpadapter.PublicPaths("/mcp")
	for _, path := range public {
		http.Handle(path, agent)
	}
	http.ListenAndServe(":8080", signedIn(public, http.DefaultServeMux))
}
