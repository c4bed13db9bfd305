package main

import (
	"log"
	"net/http"

	"github.com/mark3labs/mcp-go/server"

	"example.com/cases/authchallenge/metadata/oauth"
)

func main() {
	handler := server.NewStreamableHTTPServer(server.NewMCPServer("notes", "1"), server.WithProtectedResourceMetadata(server.ProtectedResourceMetadataConfig{Resource: "https://notes.example/mcp"}))
	mux := http.NewServeMux()
	mux.Handle("/", oauth.Guard("", handler)) // want `metadata-guarded: `
	log.Fatal(http.ListenAndServe(":8080", mux))
}
