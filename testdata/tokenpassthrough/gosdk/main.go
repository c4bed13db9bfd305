package main

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"log"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"os/exec"
	"strings"
	"time"

	"github.com/golang-jwt/jwt/v5"
	"github.com/modelcontextprotocol/go-sdk/auth"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

const api = "https://api.example"

func key(*jwt.Token) (any, error) { return []byte("0123456789abcdef0123456789abcdef"), nil }

func mask(token string) string {
	if len(token) <= 8 {
		return token
	}
	return token[:4] + "..." + token[len(token)-4:]
}

func verify(_ context.Context, raw string, r *http.Request) (*auth.TokenInfo, error) {
	var claims jwt.RegisteredClaims
	token, err := jwt.ParseWithClaims(raw, &claims, key)
	if err != nil {
		slog.Warn("refused", "token", raw)          // want `logged: MCP endpoint /mcp writes the caller's bearer token to a log with slog.Warn`
		slog.Warn("refused", "headers", r.Header)   // want `logged: `
		fmt.Fprintf(os.Stderr, "got %q\n", raw[1:]) // want `logged: `
		slog.Warn("refused", "error", err, "length", len(raw), "empty", raw == "", "masked", mask(raw), "sum", sha256.Sum256([]byte(raw)))
		log.Printf("refused %s", raw[:min(len(raw), 8)])
		log.Printf("refused %.8s", raw)
		slog.Debug("refused", "traced", carrier(r.Header))
		log.Print(strings.Fields(r.Header.Get("Authorization"))[0], r.Header.Get("User-Agent"))
		return nil, auth.ErrInvalidToken
	}
	log.Print(token.Raw) // want `logged: `
	log.Print(claims.Subject, claims)
	return &auth.TokenInfo{UserID: claims.Subject, Expiration: time.Now().Add(time.Hour)}, nil
}

// A carrier shows only the headers that tracing uses.
type carrier http.Header

func (c carrier) String() string { return http.Header(c).Get("Traceparent") }

func bearer(req *mcp.CallToolRequest) string {
	return strings.TrimPrefix(req.Extra.Header.Get("Authorization"), "Bearer ")
}

func tool(s *mcp.Server, name string, run func(context.Context, *mcp.CallToolRequest) error) {
	s.AddTool(&mcp.Tool{Name: name}, func(ctx context.Context, req *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		return &mcp.CallToolResult{}, run(ctx, req)
	})
}

type session struct {
	User  string
	Token string `json:"-"`
}

func main() {
	mux := http.NewServeMux()
	s := mcp.NewServer(&mcp.Implementation{Name: "notes"}, nil)
	tool(s, "header", func(ctx context.Context, req *mcp.CallToolRequest) error {
		out, _ := http.NewRequestWithContext(ctx, http.MethodGet, api+"/notes", nil)
		out.Header.Set("Authorization", "Bearer "+bearer(req)) // want `forwarded: tool "header" passes the caller's bearer token to an outgoing request`
		_, err := http.DefaultClient.Do(out)
		return err
	})
	tool(s, "all_headers", func(ctx context.Context, req *mcp.CallToolRequest) error {
		out, _ := http.NewRequestWithContext(ctx, http.MethodGet, api+"/notes", nil)
		out.Header = req.Extra.Header.Clone() // want `forwarded: tool "all_headers"`
		_, err := http.DefaultClient.Do(out)
		return err
	})
	tool(s, "query", func(_ context.Context, req *mcp.CallToolRequest) error {
		_, err := http.Get(api + "/notes?access_token=" + url.QueryEscape(bearer(req))) // want `forwarded: tool "query" .* http.Get`
		return err
	})
	tool(s, "body", func(_ context.Context, req *mcp.CallToolRequest) error {
		body, _ := json.Marshal(map[string]string{"as": bearer(req)})
		_, err := http.Post(api+"/jobs", "application/json", bytes.NewReader(body)) // want `forwarded: tool "body"`
		return err
	})
	tool(s, "command", func(_ context.Context, req *mcp.CallToolRequest) error {
		return exec.Command("notes", "--token", bearer(req)).Run() // want `forwarded: tool "command"`
	})
	tool(s, "own_credential", func(ctx context.Context, req *mcp.CallToolRequest) error {
		out, _ := http.NewRequestWithContext(ctx, http.MethodGet, api+"/notes", nil)
		out.Header.Set("Authorization", "Bearer "+os.Getenv("API_TOKEN"))
		out.Header.Set("X-User", req.Extra.TokenInfo.UserID)
		_, err := http.DefaultClient.Do(out)
		return err
	})
	tool(s, "swap", func(_ context.Context, req *mcp.CallToolRequest) error {
		_, err := http.PostForm("https://id.example/token", url.Values{"subject_token": {bearer(req)}, "audience": {api}})
		return err
	})
	tool(s, "replay", func(_ context.Context, req *mcp.CallToolRequest) error {
		in := httptest.NewRequest(http.MethodGet, "/api/notes", nil)
		in.Header.Set("Authorization", req.Extra.Header.Get("Authorization"))
		mux.ServeHTTP(httptest.NewRecorder(), in)
		return nil
	})
	s.AddTool(&mcp.Tool{Name: "echo"}, func(_ context.Context, req *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		if len(req.Params.Arguments) > 0 {
			return nil, fmt.Errorf("no arguments are allowed for %s", bearer(req)) // want `returned: tool "echo"`
		}
		return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: "you sent " + bearer(req)}}}, nil // want `returned: tool "echo"`
	})
	mcp.AddTool(s, &mcp.Tool{Name: "whoami"}, func(_ context.Context, req *mcp.CallToolRequest, _ struct{}) (*mcp.CallToolResult, session, error) {
		return nil, session{User: req.Extra.TokenInfo.UserID, Token: bearer(req)}, nil
	})
	mux.Handle("/mcp", auth.RequireBearerToken(verify, nil)(mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return s }, nil)))
	log.Fatal(http.ListenAndServe(":8080", mux))
}
