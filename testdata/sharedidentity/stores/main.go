package main

import (
	"context"
	"crypto/sha256"
	"log"
	"net/http"
	"os"
	"sync"

	"github.com/go-chi/chi/v5"
	"github.com/golang-jwt/jwt/v5"
	"github.com/mark3labs/mcp-go/client"
	"github.com/mark3labs/mcp-go/client/transport"
	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"

	"example.com/cases/sharedidentity/stores/api"
)

type (
	User     struct{ ID string }
	tokenKey struct{}
)

type App struct {
	mu       sync.Mutex
	current  *User
	lastUser string
	visitors []string
	calls    int
	byHost   map[string]*api.API
	byToken  map[[32]byte]*api.API
	sessions map[string]*api.API
	shared   sync.Map
	defaults http.Header
}

func (a *App) guard(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		raw := r.Header.Get("Authorization")
		var claims jwt.RegisteredClaims
		if _, err := jwt.ParseWithClaims(raw, &claims, func(*jwt.Token) (any, error) { return []byte("key"), nil }); err != nil {
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		a.mu.Lock()
		a.current = &User{ID: claims.Subject} // want `field: MCP endpoint /mcp keeps the caller's identity in App.current, which all callers share`
		a.lastUser = claims.Subject
		a.visitors = append(a.visitors, claims.Subject)
		a.calls++
		a.mu.Unlock()
		r.Header.Set("X-Token", raw)
		next.ServeHTTP(w, r.WithContext(context.WithValue(r.Context(), tokenKey{}, raw)))
	})
}

func tool(s *server.MCPServer, name string, run func(ctx context.Context, token, host string)) {
	s.AddTool(mcp.NewTool(name), func(ctx context.Context, req mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		token, _ := ctx.Value(tokenKey{}).(string)
		run(ctx, token, req.GetString("host", ""))
		return mcp.NewToolResultText("done"), nil
	})
}

var (
	once       sync.Once
	downstream *client.Client
	service    *api.API
	bearer     string
)

func main() {
	a := &App{byHost: map[string]*api.API{}, byToken: map[[32]byte]*api.API{}, sessions: map[string]*api.API{}, defaults: http.Header{}}
	s := server.NewMCPServer("notes", "1")
	tool(s, "singleton", func(_ context.Context, token, _ string) { api.Instance(token) })
	tool(s, "once", func(_ context.Context, token, _ string) {
		once.Do(func() {
			headers := transport.WithHTTPHeaders(map[string]string{"Authorization": token})
			downstream, _ = client.NewStreamableHttpClient("https://other.example/mcp", headers) // want `variable: tool "once" keeps a client that has the caller's credential`
		})
	})
	tool(s, "by_host", func(_ context.Context, token, host string) {
		if a.byHost[host] == nil {
			a.byHost[host] = api.New(token) // want `cache-key: tool "by_host" .* under a key that does not name the caller`
		}
	})
	tool(s, "plain", func(_ context.Context, token, _ string) {
		bearer = token // want `variable: tool "plain" keeps the caller's token in the package variable stores.bearer`
	})
	tool(s, "constant", func(_ context.Context, token, _ string) {
		a.shared.Store("client", api.New(token)) // want `cache-key: tool "constant"`
	})
	tool(s, "environment", func(_ context.Context, token, _ string) {
		_ = os.Setenv("API_TOKEN", token) // want `variable: tool "environment" .* os.Setenv`
	})
	tool(s, "defaults", func(_ context.Context, token, _ string) {
		a.defaults.Set("Authorization", token) // want `field: tool "defaults"`
	})
	tool(s, "by_token", func(_ context.Context, token, _ string) { a.byToken[sha256.Sum256([]byte(token))] = api.New(token) })
	tool(s, "by_both", func(_ context.Context, token, host string) { a.shared.Store(host+" "+token, api.New(token)) })
	tool(s, "by_session", func(ctx context.Context, token, _ string) {
		a.sessions[server.ClientSessionFromContext(ctx).SessionID()] = api.New(token)
	})
	tool(s, "own_credential", func(context.Context, string, string) { service = api.New(os.Getenv("SERVICE_TOKEN")) })
	tool(s, "per_call", func(_ context.Context, token, _ string) {
		own := *api.New("")
		own.Token = token
	})
	r := chi.NewRouter()
	r.With(a.guard).Handle("/mcp", server.NewStreamableHTTPServer(s))
	log.Fatal(http.ListenAndServe(":8080", r))
}
