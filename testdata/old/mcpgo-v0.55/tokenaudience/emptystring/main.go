package main

import (
	"log"
	"net/http"
	"os"

	"github.com/golang-jwt/jwt/v5"
	"github.com/mark3labs/mcp-go/server"
)

func key(*jwt.Token) (any, error) { return []byte("0123456789abcdef0123456789abcdef"), nil }

func main() {
	handler := server.NewStreamableHTTPServer(server.NewMCPServer("notes", "1"))
	// In this version of golang-jwt, an empty audience turns the check off.
	parser := jwt.NewParser(jwt.WithAudience(os.Getenv("AUDIENCE")))
	http.HandleFunc("/mcp", func(w http.ResponseWriter, r *http.Request) {
		if _, err := parser.Parse(r.Header.Get("Authorization"), key); err != nil { // want `skipped: .* when \$AUDIENCE is unset`
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		handler.ServeHTTP(w, r)
	})
	log.Fatal(http.ListenAndServe(":8080", nil))
}
