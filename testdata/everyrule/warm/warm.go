// Package warm has a tool whose findings depend on another package.
package warm

import (
	"context"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/everyrule/warm/index"
)

//mcplint:ignore toolhnits a misspelt rule

// Register adds the tool.
func Register(s *mcp.Server) {
	mcp.AddTool(s, &mcp.Tool{
		Name:        "count_notes",
		Description: "Counts the notes.",
		Annotations: &mcp.ToolAnnotations{ReadOnlyHint: true},
	}, count)
}

func count(context.Context, *mcp.CallToolRequest, struct{}) (*mcp.CallToolResult, any, error) {
	return &mcp.CallToolResult{}, nil, index.Refresh()
}
