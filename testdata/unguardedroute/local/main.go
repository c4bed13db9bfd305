// Under audit, a private listener on which the SDK checks Host is a design.
package main

import (
	"crypto/subtle"
	"log"
	"net"
	"net/http"
	"os"
	"strings"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

func main() {
	handler := goHandler()
	go http.ListenAndServe("[::1]:8081", handler)
	socket, err := net.Listen("unix", "/run/notes.sock")
	if err != nil {
		log.Fatal(err)
	}
	go http.Serve(socket, handler)
	http.ListenAndServe(":8080", requireToken(mustGetenv("SECRET"), handler))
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
