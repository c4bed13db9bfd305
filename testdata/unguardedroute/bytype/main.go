// MCP middleware tells a tool call by the type of its request, or of its parameters.
package main

import (
	"context"
	"errors"
	"log"
	"net/http"
	"os"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

func byRequest(req sdk.Request) bool {
	switch req.(type) {
	case *sdk.ListToolsRequest:
		return false
	case *sdk.CallToolRequest:
		return true
	}
	return false
}

func byParams(req sdk.Request) bool {
	switch req.GetParams().(type) {
	case *sdk.CallToolParamsRaw, *sdk.ReadResourceParams:
		return true
	}
	return false
}

func read(context.Context, *sdk.ReadResourceRequest) (*sdk.ReadResourceResult, error) {
	text, err := os.ReadFile("notes")
	return &sdk.ReadResourceResult{Contents: []*sdk.ResourceContents{{Blob: text}}}, err
}

func main() {
	loose, strict := sdk.NewServer(&sdk.Implementation{Name: "loose"}, nil), sdk.NewServer(&sdk.Implementation{Name: "strict"}, nil)
	loose.AddResource(&sdk.Resource{Name: "open", URI: "notes://open"}, read) // want `tools-only: `
	strict.AddResource(&sdk.Resource{Name: "shut", URI: "notes://shut"}, read)
	http.Handle("/loose", serve(loose, byRequest))
	http.Handle("/strict", serve(strict, byParams))
	log.Fatal(http.ListenAndServe(":8080", nil))
}

func serve(server *sdk.Server, needsKey func(sdk.Request) bool) http.Handler {
	sdk.AddTool(server, &sdk.Tool{Name: "clear"}, func(context.Context, *sdk.CallToolRequest, struct{}) (*sdk.CallToolResult, any, error) {
		return nil, nil, os.Remove("notes")
	})
	server.AddReceivingMiddleware(func(next sdk.MethodHandler) sdk.MethodHandler {
		return func(ctx context.Context, method string, req sdk.Request) (sdk.Result, error) {
			if needsKey(req) && req.GetExtra().Header.Get("X-API-Key") != "key-"+os.Args[1] {
				return nil, errors.New("unauthorized")
			}
			return next(ctx, method, req)
		}
	})
	return sdk.NewStreamableHTTPHandler(func(*http.Request) *sdk.Server { return server }, nil)
}
