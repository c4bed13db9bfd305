// Package oauth guards routes.
package oauth

import (
	"net/http"
	"strings"

	"github.com/MicahParks/keyfunc/v3"
	"github.com/golang-jwt/jwt/v5"
)

const MetadataPath = "/.well-known/oauth-protected-resource"

var keys, _ = keyfunc.NewDefault([]string{"https://id.example/keys"})

// Guard takes "" for metadata on the request's own host.
func Guard(origin string, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if _, err := jwt.Parse(strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer "), keys.Keyfunc); err != nil {
			url := origin + MetadataPath
			if origin == "" {
				url = "https://" + r.Host + MetadataPath
			}
			w.Header().Set("WWW-Authenticate", `Bearer resource_metadata="`+url+`"`)
			http.Error(w, "unauthorized", http.StatusUnauthorized)
			return
		}
		next.ServeHTTP(w, r)
	})
}

func Metadata(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write([]byte("{}")) }
