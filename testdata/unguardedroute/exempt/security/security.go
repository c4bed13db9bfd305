// Package security knows nothing of MCP.
package security

import (
	"net/http"
	"regexp"
	"slices"
	"sync"
)

func Wrap(public []string, next http.Handler) http.Handler {
	var patterns []*regexp.Regexp
	for _, path := range public {
		patterns = append(patterns, regexp.MustCompile("^"+regexp.QuoteMeta(path)+"$"))
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		isPublic := slices.ContainsFunc(patterns, func(p *regexp.Regexp) bool { return p.MatchString(r.URL.Path) })
		if !isPublic && !signedIn(r) {
			w.WriteHeader(http.StatusUnauthorized)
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
