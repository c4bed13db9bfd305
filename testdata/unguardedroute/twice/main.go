// Each mount of one path is judged where it is.
package main

import (
	"log"
	"net/http"
	"os"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

func main() {
	h, address := handler(), os.Getenv("ADDRESS")
	switch os.Getenv("MODE") {
	case "hybrid":
		mux := http.NewServeMux()
		mux.Handle("/mcp", h) // want `every-interface: MCP endpoint /mcp`
		http.ListenAndServe(":8080", mux)
	case "http":
		mux := http.NewServeMux()
		mux.Handle("/mcp", h) // want `every-interface: MCP endpoint /mcp`
		http.ListenAndServe(":8080", mux)
	default:
		// Two listeners whose addresses look alike.
		h := handler()
		public, other := http.NewServeMux(), http.NewServeMux()
		public.Handle("/v2", guarded(mustGetenv("KEY"), h))
		other.Handle("/v2", h) // want `second-route: MCP endpoint /v2`
		go http.ListenAndServe(address, public)
		http.ListenAndServe(os.Getenv("OTHER_ADDRESS"), other)
	}
}

func handler() http.Handler {
	tools := mcp.NewServer(&mcp.Implementation{Name: "notes"}, nil)
	return mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return tools }, nil)
}

func guarded(secret string, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("X-API-Key") != secret {
			http.Error(w, "unauthorized", http.StatusUnauthorized)
			return
		}
		next.ServeHTTP(w, r)
	})
}

func mustGetenv(name string) string {
	value := os.Getenv(name)
	if value == "" {
		log.Fatal(name, " is not set")
	}
	return value
}
