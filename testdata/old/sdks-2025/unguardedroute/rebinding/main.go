// These versions of the SDKs do not check Host.
package main

import (
	"crypto/subtle"
	"log"
	"net"
	"net/http"
	"os"
	"strings"

	"github.com/mark3labs/mcp-go/server"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

func main() {
	go server.NewSSEServer(newTools()).Start("localhost:8081") // want `web-page: MCP endpoint /sse .*mcp-go v0.43.2 does not check Host`

	mux := http.NewServeMux()
	mux.Handle("/bare", goHandler()) // want `web-page: MCP endpoint /bare .*go-sdk v1.1.0`
	mux.Handle("/checked", localOnly(goHandler()))
	mux.Handle("/guarded", requireToken(mustGetenv("SECRET"), goHandler()))
	optional := goHandler()
	if token := os.Getenv("TOKEN"); token != "" {
		optional = requireToken(token, optional)
	}
	mux.Handle("/optional", optional) // want `web-page: MCP endpoint /optional can run with no guard`
	http.ListenAndServe("127.0.0.1:8080", mux)
}

func localOnly(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if host, _, _ := net.SplitHostPort(r.Host); host != "localhost" {
			w.WriteHeader(http.StatusForbidden)
			return
		}
		next.ServeHTTP(w, r)
	})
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
