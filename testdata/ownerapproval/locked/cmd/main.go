package main

import (
	"context"
	"os"

	"github.com/golang-jwt/jwt/v5" // reported once, where it comes in
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/cases/ownerapproval/locked/store"
)

var _ store.Claims = jwt.MapClaims{}

func handle(context.Context, *mcp.CallToolRequest) (*mcp.CallToolResult, error) { return nil, nil }

func main() {
	object, readOnly := map[string]any{"type": "object"}, &mcp.ToolAnnotations{ReadOnlyHint: true}
	s := mcp.NewServer(&mcp.Implementation{Name: "notes", Version: "2.0.0"}, nil) // want `major-version: .*version was 1.0.0, now 2.0.0`
	s.AddTool(&mcp.Tool{Name: "same", InputSchema: object}, handle)
	s.AddTool(&mcp.Tool{Name: "unpinned", InputSchema: object, Annotations: readOnly}, handle)
	s.AddTool(&mcp.Tool{Name: "was_read_only", InputSchema: object}, handle) // want `changed-tool: .*readOnly was true, now unset`

	// Each definition of a name has its own entry.
	if os.Getenv("READ_ONLY") != "" {
		s.AddTool(&mcp.Tool{Name: "either", InputSchema: object, Annotations: readOnly}, handle)
	} else {
		s.AddTool(&mcp.Tool{Name: "either", InputSchema: object}, handle)
	}

	admin := mcp.NewServer(&mcp.Implementation{Name: "admin", Version: "1.0.0"}, nil)
	admin.AddTool(&mcp.Tool{Name: "same", InputSchema: object}, handle) // want `changed-tool: .*server "admin" now offers it`
}
