package tools

import (
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/cases/nohandrolledsurface/gosdk/kit"
)

var table = []*mcp.Tool{
	{Name: "first"},  // want `tool: tool "first"`
	{Name: "second"}, // want `tool: tool "second"`
}

func Register(server *mcp.Server) {
	for _, tool := range table {
		mcp.AddTool(server, tool, kit.Handle)
	}
	kit.Add(server, "through_kit") // want `tool: tool "through_kit"`
	assigned := new(mcp.Tool)
	assigned.Name = "assigned" // want `tool: tool "assigned"`
	mcp.AddTool(server, assigned, kit.Handle)
}
