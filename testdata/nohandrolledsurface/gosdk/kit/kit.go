package kit

import (
	"context"

	. "github.com/modelcontextprotocol/go-sdk/mcp"
)

func Add(server *Server, name string) {
	AddTool(server, &Tool{Name: name}, Handle) // want `tool: a tool named at run time`
}

func Handle(context.Context, *CallToolRequest, struct{}) (*CallToolResult, any, error) {
	return nil, nil, nil
}
