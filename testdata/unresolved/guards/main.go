package main

import (
	"net/http"
	"plugin"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/mcplint/mcplint/mcpadapter"
)

func endpoint() http.Handler {
	server := mcp.NewServer(&mcp.Implementation{Name: "a"}, nil)
	return mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server }, nil)
}

func main() {
	p, _ := plugin.Open("auth.so")
	symbol, _ := p.Lookup("Wrap")
	wrap := symbol.(func(http.Handler) http.Handler)
	adapted, _ := mcpadapter.NewHandler(mcpadapter.Config[string]{})

	mux := http.NewServeMux()
	mux.Handle("/hidden", wrap(endpoint())) // want `guard: cannot work out the guard of the MCP endpoint /hidden`
	mux.Handle("/open", endpoint())
	mux.Handle("/mcp", adapted)
	_ = http.ListenAndServe("127.0.0.1:8080", mux)
}
