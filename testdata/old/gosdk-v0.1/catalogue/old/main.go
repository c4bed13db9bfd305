package main

import (
	"context"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

type input struct{ Name string }

func greet(context.Context, *mcp.ServerSession, *mcp.CallToolParamsFor[input]) (*mcp.CallToolResultFor[any], error) {
	return nil, nil
}

func main() {
	tool := mcp.NewServerTool("greet", "Says hello.", greet) // want `greet T--- greet$`
	tool.Tool.Annotations = &mcp.ToolAnnotations{ReadOnlyHint: true}
	mcp.NewServer("old", "1.0.0", nil).AddTools(tool)
}
