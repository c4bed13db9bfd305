// What cannot be seen into is unresolved, not unguarded.
package main

import (
	"net/http"
	"sync"

	"github.com/go-chi/chi/v5"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

var plugins sync.Map

func main() {
	plugin, _ := plugins.Load("auth")
	wrap := plugin.(func(http.Handler) http.Handler)
	r := chi.NewRouter()
	r.Handle("/wrapped", wrap(goHandler()))
	r.With(wrap).Handle("/used", goHandler())
	go http.ListenAndServe(":8080", r)

	unserved := http.NewServeMux()
	unserved.Handle("/mcp", goHandler())
	plugins.Store("routes", unserved)
}

func goHandler() http.Handler {
	tools := sdk.NewServer(&sdk.Implementation{Name: "notes"}, nil)
	return sdk.NewStreamableHTTPHandler(func(*http.Request) *sdk.Server { return tools }, nil)
}
