package main

import (
	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"

	"example.com/cases/nohandrolledsurface/ownlayer/bridge"
	"example.com/cases/nohandrolledsurface/ownlayer/kit"
)

func main() {
	s := server.NewMCPServer("a", "1.0.0")
	s.AddTools(bridge.Expose(kit.Declare("ping", kit.Meta{}), bridge.Options{}, func() {}))
	s.AddTool(mcp.NewTool("by_hand"), nil) // want `tool: tool "by_hand"`
}
