package replay

import (
	"context"
	"net/http"
	"net/http/httptest"
	"os"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
)

func add(s *server.MCPServer, name string, readOnly bool, work func(context.Context, string) error) {
	tool := mcp.NewTool(name, mcp.WithReadOnlyHintAnnotation(readOnly), mcp.WithDestructiveHintAnnotation(false))
	s.AddTool(tool, func(ctx context.Context, request mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		return mcp.NewToolResultText("done"), work(ctx, request.GetString("arg", ""))
	})
}

const reads, keeps = true, false

type app struct{}

func (app) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	switch {
	case r.Method == http.MethodDelete:
		os.Remove("notes.json")
	case r.Method == http.MethodPost && r.URL.Path == "/notes":
		os.WriteFile("notes.json", nil, 0o600)
	default:
		os.ReadFile("notes.json")
	}
}

func replay(router http.Handler, method, path string) error {
	router.ServeHTTP(httptest.NewRecorder(), httptest.NewRequest(method, path, nil))
	return nil
}

func Register(s *server.MCPServer) {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /notes", func(http.ResponseWriter, *http.Request) { os.ReadFile("notes.json") })
	mux.HandleFunc("DELETE /notes", func(http.ResponseWriter, *http.Request) { os.Remove("notes.json") })

	add(s, "a", reads, func(context.Context, string) error { return replay(mux, "GET", "/notes") })
	add(s, "b", reads, func(context.Context, string) error { return replay(mux, "DELETE", "/notes") }) // want `read-only-writes: tool "b"`
	add(s, "c", reads, func(_ context.Context, id string) error { return replay(app{}, "GET", "/notes/"+id) })
	add(s, "d", reads, func(context.Context, string) error { return replay(app{}, "POST", "/search") })
	add(s, "e", reads, func(context.Context, string) error { return replay(app{}, "POST", "/notes") }) // want `read-only-writes: tool "e" .*os.WriteFile`
	add(s, "f", reads, func(_ context.Context, path string) error { return replay(app{}, "POST", path) })
}
