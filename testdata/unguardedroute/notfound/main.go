// gorilla/mux runs no middleware for a request that matches no route.
package main

import (
	"log"
	"net/http"

	"github.com/gorilla/mux"
	"github.com/modelcontextprotocol/go-sdk/auth"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

var verify auth.TokenVerifier

func main() {
	server := mcp.NewServer(&mcp.Implementation{Name: "notes"}, nil)
	handler := mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server }, nil)
	guard := auth.RequireBearerToken(verify, nil)

	guarded := mux.NewRouter()
	guarded.NotFoundHandler = guard(handler)
	go http.ListenAndServe(":8081", guarded)

	router := mux.NewRouter() // want `second-route: MCP endpoint / `
	router.Use(guard)
	router.Handle("/mcp", handler)
	router.NotFoundHandler = handler
	log.Fatal(http.ListenAndServe(":8080", router))
}
