// One branch serves through a library's guard, and the other serves bare.
package main

import (
	"net/http"
	"os"

	"github.com/go-chi/chi/v5/middleware"
	"github.com/mark3labs/mcp-go/server"
)

func main() {
	handler := server.NewStreamableHTTPServer(server.NewMCPServer("notes", "1.0.0"))
	if password := os.Getenv("PASSWORD"); password != "" { // want `unset: MCP endpoint / lets everyone in when \$PASSWORD is unset`
		http.ListenAndServe(":8080", middleware.BasicAuth("notes", map[string]string{"owner": password})(handler))
	} else {
		http.ListenAndServe(":8080", handler)
	}
}
