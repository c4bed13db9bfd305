// Package web knows nothing of MCP.
package web

import (
	"net/http"
	"sync"
)

// Only the settings tell that a proxy lets these through.
var ProxyPaths = map[string]struct{}{
	"/mcp":     {},
	"/webhook": {}, // want `extra-path: /webhook`
}

func RequireSession(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/signup" && !signedIn(r) { // want `extra-path: /signup`
			http.Redirect(w, r, "/signup", http.StatusFound)
			return
		}
		next.ServeHTTP(w, r)
	})
}

var sessions sync.Map

func signedIn(r *http.Request) bool {
	cookie, err := r.Cookie("session")
	if err != nil {
		return false
	}
	_, ok := sessions.Load(cookie.Value)
	return ok
}
