package main

import (
	"log"
	"net/http"

	"github.com/mark3labs/mcp-go/server"

	"example.com/cases/authchallenge/metadata/oauth"
)

func main() {
	handler := server.NewStreamableHTTPServer(server.NewMCPServer("notes", "1"))
	mux := http.NewServeMux()
	mux.Handle("/mcp", oauth.Guard("", handler)) // want `no-metadata: MCP endpoint /mcp takes OAuth tokens, but no protected-resource metadata is served`
	log.Fatal(http.ListenAndServe(":8080", mux))
}
