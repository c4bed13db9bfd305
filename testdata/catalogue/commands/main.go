// Registration in code that only a library calls.
package main

import (
	"context"
	"flag"
	"net/http"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

func handle(context.Context, *mcp.CallToolRequest, struct{}) (*mcp.CallToolResult, any, error) {
	return nil, nil, nil
}

func serverWith(name string) *mcp.Server {
	s := mcp.NewServer(&mcp.Implementation{}, nil)
	mcp.AddTool(s, &mcp.Tool{Name: name}, handle)
	return s
}

type perRequest struct{}

func (perRequest) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	s := serverWith("in_method") // want `in_method ---- handle$`
	mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return s }, nil).ServeHTTP(w, r)
}

func (perRequest) Unused() { serverWith("in_unused_method") }

var lazy = sync.OnceValue(func() *mcp.Server { return serverWith("in_once") }) // want `in_once ---- handle$`

func main() {
	set := &flag.FlagSet{Usage: func() { serverWith("in_field") }} // want `in_field ---- handle$`
	_ = set.Parse(nil)
	time.AfterFunc(time.Second, func() { serverWith("in_callback") }) // want `in_callback ---- handle$`
	go serverWith("in_goroutine")                                     // want `in_goroutine ---- handle$`
	http.Handle("/a", perRequest{})
	http.Handle("/b", mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return lazy() }, nil))
	_ = http.ListenAndServe("127.0.0.1:8080", nil)
}
