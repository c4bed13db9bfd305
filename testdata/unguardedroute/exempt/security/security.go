// Package security knows nothing of MCP.
package security

import (
	"crypto/rand"
	"net/http"
	"regexp"
	"slices"

	"github.com/golang-jwt/jwt/v5"
)

func Wrap(public []string, next http.Handler) http.Handler {
	var patterns []*regexp.Regexp
	for _, path := range public {
		patterns = append(patterns, regexp.MustCompile("^"+regexp.QuoteMeta(path)+"$"))
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		isPublic := slices.ContainsFunc(patterns, func(p *regexp.Regexp) bool { return p.MatchString(r.URL.Path) })
		_, err := jwt.Parse(r.Header.Get("Authorization"), func(*jwt.Token) (any, error) { return key, nil })
		if err != nil && !isPublic {
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		next.ServeHTTP(w, r)
	})
}

var key = []byte(rand.Text())
