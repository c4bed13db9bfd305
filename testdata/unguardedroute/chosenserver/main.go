// Each server that a request may be given needs the middleware that guards.
package main

import (
	"context"
	"errors"
	"net/http"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

func main() {
	current, legacy := mcp.NewServer(&mcp.Implementation{Name: "current"}, nil), mcp.NewServer(&mcp.Implementation{Name: "legacy"}, nil)
	current.AddReceivingMiddleware(func(next mcp.MethodHandler) mcp.MethodHandler {
		return func(ctx context.Context, method string, req mcp.Request) (mcp.Result, error) {
			if req.GetExtra().Header.Get("X-API-Key") != "0123456789abcdef" {
				return nil, errors.New("unauthorized")
			}
			return next(ctx, method, req)
		}
	})
	http.Handle("/mcp/", mcp.NewStreamableHTTPHandler(func(r *http.Request) *mcp.Server { // want `other-spelling: .* for /mcp/legacy,`
		if r.URL.Path != "/mcp/legacy" {
			return current
		}
		return legacy
	}, nil))
	http.ListenAndServe(":8080", nil)
}
