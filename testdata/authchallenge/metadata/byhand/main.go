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
	log.Fatal(http.ListenAndServe(":8080", http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == oauth.MetadataPath {
			oauth.Metadata(w, r)
			return
		}
		mux.ServeHTTP(w, r)
	})))
}
