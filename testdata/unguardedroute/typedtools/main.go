// A typed handler's error is its third result.
package main

import (
	"context"
	"errors"
	"log"
	"net/http"
	"os"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

type outcome struct{ Done bool }

var keys = map[string]bool{os.Args[1]: true}

func checks(_ context.Context, req *sdk.CallToolRequest, _ struct{}) (*sdk.CallToolResult, any, error) {
	if key := req.Extra.Header.Get("X-API-Key"); key == "" || !keys[key] {
		return nil, nil, errors.New("unauthorized")
	}
	return nil, nil, os.Remove("notes")
}

func notes(_ context.Context, req *sdk.CallToolRequest, _ struct{}) (*sdk.CallToolResult, outcome, error) {
	log.Print("has a key: ", req.Extra.Header.Get("X-API-Key") != "")
	err := os.Remove("notes")
	return nil, outcome{err == nil}, err
}

func main() {
	guarded, open := sdk.NewServer(&sdk.Implementation{Name: "guarded"}, nil), sdk.NewServer(&sdk.Implementation{Name: "open"}, nil)
	sdk.AddTool(guarded, &sdk.Tool{Name: "checks"}, checks)
	sdk.AddTool(open, &sdk.Tool{Name: "notes"}, notes)
	http.Handle("/guarded", sdk.NewStreamableHTTPHandler(func(*http.Request) *sdk.Server { return guarded }, nil))
	http.Handle("/open", sdk.NewStreamableHTTPHandler(func(*http.Request) *sdk.Server { return open }, nil)) // want `every-interface: `
	log.Fatal(http.ListenAndServe(":8080", nil))
}
