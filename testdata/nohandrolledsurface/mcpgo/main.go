package main

import (
	m "github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"

	"example.com/cases/nohandrolledsurface/mcpgo/tools"
)

func main() {
	s := server.NewMCPServer("a", "1.0.0")
	s.AddTool(m.NewTool("direct"), nil) // want `tool: tool "direct"`
	s.AddTools(tools.All()...)
	s.AddResource(m.NewResource("file:///readme", "readme"), nil) // want `resource: resource "readme"`
	_ = server.ServeStdio(s)
}
