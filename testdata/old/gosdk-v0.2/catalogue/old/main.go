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
	s := mcp.NewServer(&mcp.Implementation{}, nil)
	// A false hint is not sent before v1.7.0.
	mcp.AddTool(s, &mcp.Tool{Name: "greet", Annotations: &mcp.ToolAnnotations{IdempotentHint: true}}, greet) // want `greet --T- greet$`
}
