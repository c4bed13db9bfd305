// httprouter has no middleware, so each route needs its own guard, in either of the two handler types.
package main

import (
	"crypto/subtle"
	"log"
	"net/http"
	"os"

	"github.com/julienschmidt/httprouter"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

func main() {
	key := os.Getenv("API_KEY")
	if key == "" {
		log.Fatal("API_KEY is not set")
	}
	server := mcp.NewServer(&mcp.Implementation{Name: "notes"}, nil)
	handler := mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server }, nil)
	serve := func(w http.ResponseWriter, r *http.Request, _ httprouter.Params) { handler.ServeHTTP(w, r) }

	router := httprouter.New() // want `second-route: MCP endpoint / `
	router.NotFound = handler
	router.POST("/mcp", requireKey(key, serve))
	router.Handle(http.MethodGet, "/mcp", requireKey(key, serve))
	router.OPTIONS("/mcp", serve)
	router.DELETE("/mcp", serve)                                       // want `second-route: MCP endpoint DELETE /mcp`
	router.Handler(http.MethodPost, "/v1/mcp", handler)                // want `second-route: MCP endpoint POST /v1/mcp`
	router.HandlerFunc(http.MethodPost, "/v2/:org", handler.ServeHTTP) // want `second-route: MCP endpoint POST /v2/:org`
	log.Fatal(http.ListenAndServe("127.0.0.1:8080", router))
}

func requireKey(key string, next httprouter.Handle) httprouter.Handle {
	return func(w http.ResponseWriter, r *http.Request, params httprouter.Params) {
		if subtle.ConstantTimeCompare([]byte(r.Header.Get("X-API-Key")), []byte(key)) != 1 {
			http.Error(w, "unauthorized", http.StatusUnauthorized)
			return
		}
		next(w, r, params)
	}
}
