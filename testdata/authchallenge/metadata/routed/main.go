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
	mux.Handle("/mcp", oauth.Guard("", handler))
	mux.Handle(oauth.MetadataPath+"/", handler)
	log.Fatal(http.ListenAndServe(":8080", mux))
}
