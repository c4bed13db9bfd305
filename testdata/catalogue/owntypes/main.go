package main

import (
	"context"

	_ "example.com/cases/catalogue/owntypes/plugins"
	"example.com/cases/catalogue/owntypes/registry"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

func main() {
	add := mcp.NewServer(&mcp.Implementation{}, nil).AddTool
	registry.Each(func(t registry.Tool) {
		d := t.Definition()
		tool := &mcp.Tool{Name: d.ID, InputSchema: map[string]any{"type": "object"}, Annotations: &mcp.ToolAnnotations{ReadOnlyHint: d.ReadOnly}}
		add(tool, func(context.Context, *mcp.CallToolRequest) (*mcp.CallToolResult, error) { return nil, t.Call() })
	})
}
