// The Host check of each SDK is switched off.
package main

import (
	"net/http"

	gorilla "github.com/gorilla/mux"
	"github.com/mark3labs/mcp-go/server"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

func main() {
	tools := sdk.NewServer(&sdk.Implementation{Name: "notes"}, nil)
	official := sdk.NewStreamableHTTPHandler(func(*http.Request) *sdk.Server { return tools },
		&sdk.StreamableHTTPOptions{DisableLocalhostProtection: true})
	other := server.NewStreamableHTTPServer(newTools(), server.WithDisableLocalhostProtection(true))

	r := gorilla.NewRouter()
	r.Handle("/official", official)       // want `web-page: MCP endpoint /official has no guard, the SDK's Host check is switched off`
	r.PathPrefix("/other").Handler(other) // want `web-page: MCP endpoint /other`
	checked := r.PathPrefix("/checked").Subrouter()
	checked.Use(sameOrigin)
	checked.Handle("/official", official)
	r.Handle("/default", goHandler())
	http.ListenAndServe("127.0.0.1:8080", r)
}

func sameOrigin(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if origin := r.Header.Get("Origin"); origin != "" && origin != "http://localhost:8080" {
			w.WriteHeader(http.StatusForbidden)
			return
		}
		next.ServeHTTP(w, r)
	})
}

func goHandler() http.Handler {
	tools := sdk.NewServer(&sdk.Implementation{Name: "notes"}, nil)
	return sdk.NewStreamableHTTPHandler(func(*http.Request) *sdk.Server { return tools }, nil)
}

func newTools() *server.MCPServer { return server.NewMCPServer("notes", "1.0.0") }
