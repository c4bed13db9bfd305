// A chi group guards one mount of a handler, and not the other.
package main

import (
	"crypto/subtle"
	"log"
	"net/http"
	"os"
	"strings"
	"time"

	"github.com/go-chi/chi/v5"
	chimw "github.com/go-chi/chi/v5/middleware"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

func main() {
	handler, secret := goHandler(), mustGetenv("SECRET")
	guard := func(next http.Handler) http.Handler { return requireToken(secret, next) }
	r := chi.NewRouter()
	r.Use(chimw.Logger, chimw.Timeout(time.Minute))
	r.Route("/api", func(r chi.Router) {
		r.Group(func(r chi.Router) {
			r.Use(guard)
			r.Mount("/mcp", handler)
		})
		r.With(guard).Handle("/v2/mcp", handler)
		r.Options("/mcp", handler.ServeHTTP)
		r.Post("/v1/mcp", handler.ServeHTTP) // want `second-route: MCP endpoint POST /api/v1/mcp`
	})
	http.ListenAndServe("127.0.0.1:8080", r)
}

func goHandler() http.Handler {
	tools := sdk.NewServer(&sdk.Implementation{Name: "notes"}, nil)
	return sdk.NewStreamableHTTPHandler(func(*http.Request) *sdk.Server { return tools }, nil)
}

func requireToken(secret string, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		token, ok := strings.CutPrefix(r.Header.Get("Authorization"), "Bearer ")
		if !ok || subtle.ConstantTimeCompare([]byte(token), []byte(secret)) != 1 {
			http.Error(w, "unauthorized", http.StatusUnauthorized)
			return
		}
		next.ServeHTTP(w, r)
	})
}

func mustGetenv(name string) string {
	value := os.Getenv(name)
	if value == "" {
		log.Fatal(name, " is not set")
	}
	return value
}
