package http

import (
	"context"
	"net/http"

	"example.com/cases/toolhints/http/api"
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

func Register(s *server.MCPServer, c *api.Client) {
	add(s, "a", reads, c.Note)
	add(s, "b", reads, c.Forget) // want `read-only-writes: tool "b" .*can delete through http.NewRequestWithContext \(DELETE\)`
	add(s, "c", reads, c.Title)  // want `read-only-writes: tool "c" .*\(PATCH\)`
	add(s, "d", keeps, c.Title)
	add(s, "e", keeps, c.Forget)  // want `non-destructive-deletes: tool "e"`
	add(s, "f", reads, c.Literal) // want `read-only-writes: tool "f" .*\(DELETE\)`
	add(s, "g", reads, c.Try)
	add(s, "h", reads, c.Any)

	// A POST is judged by the function that chooses it, or by its GraphQL document.
	add(s, "i", reads, c.Search)
	add(s, "j", reads, c.CreateReport) // want `read-only-writes: tool "j" .*\(POST\)`
	add(s, "k", reads, c.AddNote)      // want `read-only-writes: tool "k" .*\(POST\)`
	add(s, "l", reads, c.Similar)
	add(s, "m", reads, c.SendQuery)
	add(s, "n", reads, c.Viewer)
	add(s, "o", reads, c.Like) // want `read-only-writes: tool "o"`

	// A literal is named by its tool, not by the function that registers it.
	post := func(context.Context, string) error {
		_, err := http.Post(c.Base, "text/plain", nil)
		return err
	}
	add(s, "search_notes", reads, post)
	add(s, "create_note", reads, post) // want `read-only-writes: tool "create_note"`
	add(s, "count", reads, c.Count)
	add(s, "convert", reads, c.Convert)

	add(s, "p", reads, c.SendTelemetry)
	add(s, "q", reads, c.CreateAccessToken)
	add(s, "create_token", reads, c.CreateAccessToken) // want `read-only-writes: tool "create_token"`
}
