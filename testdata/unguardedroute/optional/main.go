// Each optional middleware doubles the ways to the handler.
package main

import (
	"log"
	"net/http"
	"os"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

func main() {
	tools := sdk.NewServer(&sdk.Implementation{Name: "notes"}, nil)
	var handler http.Handler = sdk.NewStreamableHTTPHandler(func(*http.Request) *sdk.Server { return tools }, nil)
	for _, name := range []string{
		"A", "B", "C", "D", "E", "F", "G", "H", "I", "J", "K", "L", "M", "N", "O", "P", "Q", "R", "S", "T", "U", "V", "W", "X", "Y", "Z",
	} {
		if os.Getenv(name) != "" {
			handler = stamp(name, handler)
		}
	}
	http.Handle("/mcp", handler) // want `every-interface: MCP endpoint /mcp has no guard`
	log.Fatal(http.ListenAndServe(":8080", nil))
}

func stamp(name string, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Add("X-Feature", name)
		next.ServeHTTP(w, r)
	})
}
