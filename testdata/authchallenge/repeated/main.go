// A costly helper sets the challenge for each refusal, and the evaluator lets one call of it stand for the rest.
package main

import (
	"context"
	"log"
	"net/http"
	"os"
	"strings"

	"github.com/coreos/go-oidc/v3/oidc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

const metadataPath = "/.well-known/oauth-protected-resource"

var verifier = oidc.NewVerifier("issuer", oidc.NewRemoteKeySet(context.Background(), "keys"), &oidc.Config{ClientID: "notes"})

var zones = []string{"a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l"}

func shorten(host string) string {
	for _, zone := range zones {
		for _, rack := range zones {
			host = strings.TrimSuffix(host, "."+rack+"."+zone)
		}
	}
	return host
}

func challenge(w http.ResponseWriter, r *http.Request) {
	host := shorten(shorten(shorten(shorten(shorten(shorten(shorten(shorten(r.Host))))))))
	w.Header().Set("WWW-Authenticate", `Bearer resource_metadata="https://`+host+metadataPath+`"`)
}

func main() {
	server := mcp.NewServer(&mcp.Implementation{Name: "notes"}, nil)
	handler := mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server }, nil)
	http.HandleFunc(metadataPath, func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write([]byte("{}")) })
	http.HandleFunc("/mcp", func(w http.ResponseWriter, r *http.Request) {
		raw, isBearer := strings.CutPrefix(r.Header.Get("Authorization"), "Bearer ")
		token, err := verifier.Verify(r.Context(), raw)
		switch {
		case raw == "":
			challenge(w, r)
			http.Error(w, "no token", http.StatusUnauthorized)
		case !isBearer:
			challenge(w, r)
			http.Error(w, "no bearer token", http.StatusUnauthorized)
		case err != nil:
			challenge(w, r)
			http.Error(w, "bad token", http.StatusUnauthorized)
		case token.Subject == "":
			challenge(w, r)
			http.Error(w, "no subject", http.StatusUnauthorized)
		case token.Subject != os.Getenv("OWNER"):
			challenge(w, r)
			http.Error(w, "wrong subject", http.StatusUnauthorized)
		case token.Issuer != os.Getenv("ISSUER"):
			challenge(w, r)
			http.Error(w, "wrong issuer", http.StatusUnauthorized)
		case token.Nonce != "":
			challenge(w, r)
			http.Error(w, "an ID token", http.StatusUnauthorized)
		case token.IssuedAt.IsZero():
			challenge(w, r)
			http.Error(w, "no time of issue", http.StatusUnauthorized)
		default:
			handler.ServeHTTP(w, r)
		}
	})
	log.Fatal(http.ListenAndServe(":8080", nil))
}
