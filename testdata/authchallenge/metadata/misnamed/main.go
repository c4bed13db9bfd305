// The challenge names the authorization server's document, which is not the resource's.
package main

import (
	"log"
	"net/http"

	"github.com/MicahParks/keyfunc/v3"
	"github.com/golang-jwt/jwt/v5"
	"github.com/mark3labs/mcp-go/server"
)

func main() {
	keys, _ := keyfunc.NewDefault([]string{"https://id.example/keys"})
	handler := server.NewStreamableHTTPServer(server.NewMCPServer("notes", "1"))
	http.HandleFunc("/mcp", func(w http.ResponseWriter, r *http.Request) { // want `no-metadata: MCP endpoint /mcp`
		if _, err := jwt.Parse(r.Header.Get("Authorization"), keys.Keyfunc); err != nil {
			w.Header().Set("WWW-Authenticate", `Bearer resource_metadata="https://id.example/.well-known/openid-configuration"`)
			http.Error(w, "unauthorized", http.StatusUnauthorized)
			return
		}
		handler.ServeHTTP(w, r)
	})
	log.Fatal(http.ListenAndServe(":8080", nil))
}
