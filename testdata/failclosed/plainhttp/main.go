// A flag that is needed to serve at all does not excuse a guard that is off by default.
package main

import (
	"flag"
	"net/http"
	"os"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

func main() {
	insecure := flag.Bool("insecure", false, "serve plain HTTP")
	flag.Parse()
	h := handler()
	if secret := os.Getenv("KEY"); secret != "" { // want `unset: .* when \$KEY is unset`
		h = guarded(secret, h)
	}
	if *insecure {
		http.ListenAndServe(":8080", h)
	}
}

func handler() http.Handler {
	tools := mcp.NewServer(&mcp.Implementation{Name: "notes"}, nil)
	return mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return tools }, nil)
}

func guarded(secret string, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("X-API-Key") != secret {
			http.Error(w, "unauthorized", http.StatusUnauthorized)
			return
		}
		next.ServeHTTP(w, r)
	})
}
