// The token waits in the SDK's TokenInfo, or in a configuration that a library has made.
package main

import (
	"context"
	"log"
	"net/http"

	"github.com/golang-jwt/jwt/v5"
	"github.com/modelcontextprotocol/go-sdk/auth"
	"github.com/modelcontextprotocol/go-sdk/mcp"
	"k8s.io/client-go/rest"
)

func verify(_ context.Context, token string, _ *http.Request) (*auth.TokenInfo, error) {
	parsed, err := jwt.Parse(token, func(*jwt.Token) (any, error) { return []byte("0123456789abcdef"), nil })
	if err != nil {
		return nil, auth.ErrInvalidToken
	}
	subject, _ := parsed.Claims.GetSubject()
	return &auth.TokenInfo{Extra: map[string]any{"raw": token, "subject": subject, "caller": caller{subject, token}}}, nil
}

type caller struct{ name, token string }

// A call stands in for its context.
type call struct {
	context.Context
	token string
}

func main() {
	base, _ := rest.InClusterConfig()
	s := mcp.NewServer(&mcp.Implementation{Name: "pods"}, nil)
	mcp.AddTool(s, &mcp.Tool{Name: "from_extra"}, func(ctx context.Context, req *mcp.CallToolRequest, _ struct{}) (*mcp.CallToolResult, any, error) {
		log.Print(req.Extra.TokenInfo.Extra["subject"])
		token, _ := req.Extra.TokenInfo.Extra["raw"].(string)
		r, _ := http.NewRequestWithContext(call{ctx, token}, http.MethodGet, "https://api.example.com/notes", nil)
		r.Header.Set("Authorization", "Bearer "+token) // want `forwarded: tool "from_extra"`
		_, err := http.DefaultClient.Do(r)
		return nil, nil, err
	})
	mcp.AddTool(s, &mcp.Tool{Name: "from_struct"}, func(_ context.Context, req *mcp.CallToolRequest, _ struct{}) (*mcp.CallToolResult, any, error) {
		who := req.Extra.TokenInfo.Extra["caller"].(caller)
		log.Print(who.name)
		log.Print(who.token) // want `logged: tool "from_struct"`
		return nil, nil, nil
	})
	mcp.AddTool(s, &mcp.Tool{Name: "copied"}, func(_ context.Context, req *mcp.CallToolRequest, _ struct{}) (*mcp.CallToolResult, any, error) {
		config := rest.CopyConfig(&rest.Config{Host: base.Host, BearerToken: req.Extra.Header.Get("Authorization")})
		client, _ := rest.HTTPClientFor(config) // want `forwarded: tool "copied" .* to rest.HTTPClientFor`
		_, err := rest.RESTClientForConfigAndClient(config, client)
		return nil, nil, err
	})
	mcp.AddTool(s, &mcp.Tool{Name: "filled"}, func(_ context.Context, req *mcp.CallToolRequest, _ struct{}) (*mcp.CallToolResult, any, error) {
		config := rest.AnonymousClientConfig(base)
		config.BearerToken = req.Extra.Header.Get("Authorization")
		_, err := rest.RESTClientFor(config) // want `forwarded: tool "filled" .* to rest.RESTClientFor`
		return nil, nil, err
	})
	http.ListenAndServe(":8080", auth.RequireBearerToken(verify, nil)(mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return s }, nil)))
}
