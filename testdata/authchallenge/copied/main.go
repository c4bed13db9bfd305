// The challenge is put in a map, which a helper copies into the response.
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

func refuse(w http.ResponseWriter, headers http.Header) {
	for name, values := range headers {
		w.Header()[name] = values
	}
	w.WriteHeader(http.StatusUnauthorized)
}

func main() {
	server := mcp.NewServer(&mcp.Implementation{Name: "notes"}, nil)
	handler := mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server }, nil)
	http.HandleFunc(metadataPath, func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write([]byte("{}")) })
	http.HandleFunc("/mcp", func(w http.ResponseWriter, r *http.Request) {
		if _, err := verifier.Verify(r.Context(), strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer ")); err != nil {
			headers := http.Header{}
			headers.Set("WWW-Authenticate", `Bearer resource_metadata="`+os.Getenv("URL")+metadataPath+`"`)
			refuse(w, headers)
			return
		}
		handler.ServeHTTP(w, r)
	})
	log.Fatal(http.ListenAndServe(":8080", nil))
}
