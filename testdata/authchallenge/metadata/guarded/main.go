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
	mux.Handle("/mcp", handler)
	mux.HandleFunc(oauth.MetadataPath, oauth.Metadata) // want `metadata-guarded: the metadata at /.well-known/oauth-protected-resource needs the token`
	log.Fatal(http.ListenAndServe(":8080", oauth.Guard("", mux)))
}
