// House policy: opt-outs, and an optional guard on loopback.
package main

import (
	"crypto/subtle"
	"flag"
	"log"
	"net/http"
	"os"
	"strings"

	"github.com/mark3labs/mcp-go/server"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

func main() {
	noAuth := flag.Bool("no-auth", false, "")
	flag.Parse()
	token := os.Getenv("TOKEN")
	if token == "" && !*noAuth { // want `opt-out: .* when -no-auth is true`
		log.Fatal("set TOKEN, or pass -no-auth")
	}
	public := goHandler()
	if token != "" {
		public = requireToken(token, public)
	}
	go http.ListenAndServe(":8080", public)

	moded := goHandler()
	if os.Getenv("AUTH_MODE") != "none" { // want `opt-out: .* when \$AUTH_MODE is "none"`
		moded = requireToken(mustGetenv("SECRET"), moded)
	}
	go http.ListenAndServe(":8081", moded)

	local := http.Handler(server.NewStreamableHTTPServer(newTools()))
	if key := os.Getenv("LOCAL_KEY"); key != "" { // want `local: .* when \$LOCAL_KEY is unset`
		local = requireToken(key, local)
	}
	http.ListenAndServe("localhost:8082", local)
}

func goHandler() http.Handler {
	tools := sdk.NewServer(&sdk.Implementation{Name: "notes"}, nil)
	return sdk.NewStreamableHTTPHandler(func(*http.Request) *sdk.Server { return tools }, nil)
}

func newTools() *server.MCPServer { return server.NewMCPServer("notes", "1.0.0") }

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
