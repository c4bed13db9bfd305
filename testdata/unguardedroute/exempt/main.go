// The path of the endpoint is on the list that the only guard skips.
package main

import (
	"net/http"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/cases/unguardedroute/exempt/security"
)

func main() {
	mux := http.NewServeMux()
	mux.Handle("/mcp", goHandler()) // want `every-interface: MCP endpoint /mcp`
	mux.Handle("/admin/mcp", goHandler())
	(&http.Server{Addr: ":8080", Handler: security.Wrap([]string{"/health", "/mcp"}, mux)}).ListenAndServe()
}

func goHandler() http.Handler {
	tools := sdk.NewServer(&sdk.Implementation{Name: "notes"}, nil)
	return sdk.NewStreamableHTTPHandler(func(*http.Request) *sdk.Server { return tools }, nil)
}
