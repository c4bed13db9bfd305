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
	mux.Handle("/mcp", oauth.Guard("", handler))
	mux.HandleFunc(oauth.MetadataPath+"/mcp", oauth.Metadata)
	log.Fatal(http.ListenAndServe(":8080", mux))
}
