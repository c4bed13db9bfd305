package main

import (
	"context"
	"errors"
	"log"
	"net/http"

	"github.com/modelcontextprotocol/go-sdk/auth"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

type (
	tokenKey  struct{}
	tracerKey struct{}
)

func keep(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		ctx := context.WithValue(r.Context(), tokenKey{}, r.Header.Get("Authorization"))
		next.ServeHTTP(w, r.WithContext(context.WithValue(ctx, tracerKey{}, r.URL.Query().Get("hideUnauthorized") != "")))
	})
}

func verify(_ context.Context, token string, _ *http.Request) (*auth.TokenInfo, error) {
	if token != "a key of the test" {
		return nil, auth.ErrInvalidToken
	}
	return &auth.TokenInfo{}, nil
}

func tool(s *mcp.Server, name string, known func(context.Context, *mcp.CallToolRequest) bool) {
	s.AddTool(&mcp.Tool{Name: name}, func(ctx context.Context, req *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		if !known(ctx, req) {
			return nil, errors.New("sign in")
		}
		return &mcp.CallToolResult{}, nil
	})
}

func serve(s *mcp.Server) func(*http.Request) *mcp.Server {
	return func(*http.Request) *mcp.Server { return s }
}

type perSession struct{ token string }

func main() {
	mux := http.NewServeMux()
	guard := auth.RequireBearerToken(verify, nil)

	stateful := mcp.NewServer(&mcp.Implementation{Name: "stateful"}, nil)
	tool(stateful, "info", func(ctx context.Context, _ *mcp.CallToolRequest) bool {
		return auth.TokenInfoFromContext(ctx) != nil // want `first-context: tool "info" reads the caller from its context, which on /stateful is that of the session's first request`
	})
	tool(stateful, "value", func(ctx context.Context, _ *mcp.CallToolRequest) bool {
		return ctx.Value(tokenKey{}) != nil // want `first-context: tool "value"`
	})
	tool(stateful, "other_value", func(ctx context.Context, _ *mcp.CallToolRequest) bool { return ctx.Value(tracerKey{}) != nil })
	tool(stateful, "extra", func(_ context.Context, req *mcp.CallToolRequest) bool { return req.Extra.TokenInfo != nil })
	tool(stateful, "fallback", func(ctx context.Context, req *mcp.CallToolRequest) bool {
		if req.Extra != nil && req.Extra.TokenInfo != nil {
			return true
		}
		return auth.TokenInfoFromContext(ctx) != nil
	})
	mux.Handle("/stateful", guard(keep(mcp.NewStreamableHTTPHandler(serve(stateful), nil))))

	stateless := mcp.NewServer(&mcp.Implementation{Name: "stateless"}, nil)
	tool(stateless, "stateless", func(ctx context.Context, _ *mcp.CallToolRequest) bool { return auth.TokenInfoFromContext(ctx) != nil })
	mux.Handle("/stateless", guard(mcp.NewStreamableHTTPHandler(serve(stateless), &mcp.StreamableHTTPOptions{Stateless: true})))

	legacy := mcp.NewServer(&mcp.Implementation{Name: "legacy"}, nil)
	tool(legacy, "legacy", func(ctx context.Context, _ *mcp.CallToolRequest) bool {
		return ctx.Value(tokenKey{}) != nil // want `first-context: tool "legacy"`
	})
	mux.Handle("/sse", keep(mcp.NewSSEHandler(serve(legacy), nil)))

	renewed := mcp.NewServer(&mcp.Implementation{Name: "renewed"}, nil)
	renewed.AddReceivingMiddleware(func(next mcp.MethodHandler) mcp.MethodHandler {
		return func(ctx context.Context, method string, req mcp.Request) (mcp.Result, error) {
			return next(context.WithValue(ctx, tokenKey{}, req.GetExtra().Header.Get("Authorization")), method, req)
		}
	})
	tool(renewed, "renewed", func(ctx context.Context, _ *mcp.CallToolRequest) bool { return ctx.Value(tokenKey{}) != nil })
	mux.Handle("/renewed", keep(mcp.NewStreamableHTTPHandler(serve(renewed), nil)))

	mux.Handle("/own", keep(mcp.NewStreamableHTTPHandler(func(r *http.Request) *mcp.Server {
		state := &perSession{}
		state.token, _ = r.Context().Value(tokenKey{}).(string)
		own := mcp.NewServer(&mcp.Implementation{Name: "own"}, nil)
		tool(own, "own", func(_ context.Context, req *mcp.CallToolRequest) bool {
			state.token = req.Extra.Header.Get("Authorization")
			return true
		})
		return own
	}, nil)))
	log.Fatal(http.ListenAndServe(":8080", mux))
}
