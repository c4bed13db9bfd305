// A path and the paths below it are one endpoint, and get one finding.
package main

import (
	"log"
	"net/http"
	"os"
	"path"

	"github.com/mark3labs/mcp-go/server"
)

func main() {
	at := os.Getenv("ENDPOINT")
	if at == "" {
		at = "/mcp"
	}
	at = path.Join("/", at)
	handler := server.NewStreamableHTTPServer(server.NewMCPServer("subtree", "1.0.0"))
	http.Handle(at, handler) // want `every-interface: MCP endpoint /mcp has`
	http.Handle(at+"/", handler)
	log.Fatal(http.ListenAndServe(":8080", nil))
}
