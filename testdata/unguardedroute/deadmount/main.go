// An SSE server that is mounted whole answers at its own two paths alone.
package main

import (
	"net/http"

	"github.com/go-chi/chi/v5"
	"github.com/mark3labs/mcp-go/server"
)

func sse(options ...server.SSEOption) http.Handler {
	return server.NewSSEServer(server.NewMCPServer("notes", "1.0.0"), options...)
}

func main() {
	http.Handle("/bare/", sse(server.WithBaseURL("/bare"))) // want `dead-mount: .* answers only /sse and /message, so every request gets 404; once that is mended, it has no guard`
	http.Handle("/dead/", guard(sse()))                     // want `dead-mount: .* gets 404$`
	http.Handle("/based/", guard(sse(server.WithStaticBasePath("/based"))))
	http.Handle("/addressed/", guard(sse(server.WithBaseURL("https://notes.example.com/addressed"))))
	http.Handle("/stripped/", http.StripPrefix("/stripped", guard(sse())))
	go http.ListenAndServe(":8080", nil)

	// Mounting does not change the path that the handler sees.
	r := chi.NewRouter()
	r.Mount("/agent", sse(server.WithStaticBasePath("/agent"))) // want `every-interface: MCP endpoint /agent/sse `
	http.ListenAndServe(":8081", r)
}

func guard(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Authorization") != "Bearer 0123456789abcdef" {
			http.Error(w, "unauthorized", http.StatusUnauthorized)
			return
		}
		next.ServeHTTP(w, r)
	})
}
