// Routes has a fault for each of the route rules.
package main

import (
	"log"
	"net/http"
	"os"
	"strings"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

func main() {
	handler := goHandler()
	mux := http.NewServeMux()
	mux.Handle("/mcp", guard(handler))
	mux.Handle("/v1/mcp", handler)
	log.Fatal(http.ListenAndServe(":8080", mux))
}

func guard(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("X-Internal") != "" {
			next.ServeHTTP(w, r)
			return
		}
		if !strings.HasSuffix(r.URL.Path, "/health") && r.Header.Get("X-API-Key") != os.Getenv("KEY") {
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		next.ServeHTTP(w, r)
	})
}

func goHandler() http.Handler {
	tools := sdk.NewServer(&sdk.Implementation{Name: "notes"}, nil)
	return sdk.NewStreamableHTTPHandler(func(*http.Request) *sdk.Server { return tools }, nil)
}
