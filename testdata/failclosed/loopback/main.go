// The test beside this file shows that its faults are real.
package main

import (
	"context"
	"crypto/subtle"
	"log"
	"net/http"
	"os"
	"strings"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
)

func routes() http.Handler {
	secret := os.Getenv("VAULT_TOKEN")
	handler := server.NewStreamableHTTPServer(newTools(), server.WithStateLess(true))
	mux := http.NewServeMux()
	if secret != "" { // want `unset: MCP endpoint /optional`
		mux.Handle("/optional", requireToken(secret, handler))
	} else {
		mux.Handle("/optional", handler)
	}
	mux.HandleFunc("/compared", func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("X-API-Key") != secret { // want `empty-token: MCP endpoint /compared`
			http.Error(w, "unauthorized", http.StatusUnauthorized)
			return
		}
		handler.ServeHTTP(w, r)
	})
	return mux
}

func newTools() *server.MCPServer {
	tools := server.NewMCPServer("vault", "1.0.0")
	tools.AddTool(mcp.NewTool("read_vault"), func(context.Context, mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		return mcp.NewToolResultText("the contents of the vault"), nil
	})
	return tools
}

func main() { log.Fatal(http.ListenAndServe(":8080", routes())) }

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
