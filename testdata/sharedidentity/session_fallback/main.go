// One middleware names the session, and another, which was added earlier and so runs later, keeps calls under that name.
package main

import (
	"context"
	"net/http"
	"os"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

type (
	callKey struct{}
	call    struct{ loose, strict string }
)

const local = "local"

func idOf(req mcp.Request) string {
	if id := req.GetSession().ID(); id != "" {
		return id
	}
	if extra := req.GetExtra(); extra != nil && extra.Header.Get("X-Conversation") != "" {
		return extra.Header.Get("X-Conversation")
	}
	return local
}

func naming(transport string) mcp.Middleware {
	return func(next mcp.MethodHandler) mcp.MethodHandler {
		return func(ctx context.Context, method string, req mcp.Request) (mcp.Result, error) {
			c := &call{loose: idOf(req), strict: idOf(req)}
			if c.strict == local && transport != "stdio" {
				c.strict = ""
			}
			return next(context.WithValue(ctx, callKey{}, c), method, req)
		}
	}
}

var (
	pooled = map[string][]string{}
	apart  = map[string][]string{}
	counts = map[string]int{}
)

func recording(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, req mcp.Request) (mcp.Result, error) {
		c, named := ctx.Value(callKey{}).(*call)
		if params, ok := req.GetParams().(*mcp.CallToolParamsRaw); ok && named {
			pooled[c.loose] = append(pooled[c.loose], string(params.Arguments)) // want `cache-key: MCP endpoint / keeps what the caller sends in a map by session`
			if c.strict != "" {
				apart[c.strict] = append(apart[c.strict], string(params.Arguments))
			}
			counts[c.loose]++
		}
		return next(ctx, method, req)
	}
}

func main() {
	s := mcp.NewServer(&mcp.Implementation{Name: "history"}, nil)
	s.AddReceivingMiddleware(recording)
	s.AddReceivingMiddleware(naming(os.Getenv("TRANSPORT")))
	mcp.AddTool(s, &mcp.Tool{Name: "ping"}, func(context.Context, *mcp.CallToolRequest, struct{}) (*mcp.CallToolResult, any, error) {
		return nil, "pong", nil
	})
	options := &mcp.StreamableHTTPOptions{Stateless: true}
	_ = http.ListenAndServe("127.0.0.1:8080", mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return s }, options))
}
