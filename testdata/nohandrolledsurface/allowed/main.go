package main

import (
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/cases/nohandrolledsurface/allowed/legacy"
)

func main() {
	server := mcp.NewServer(&mcp.Implementation{Name: "a"}, nil)
	legacy.Register(server)
	legacy.Add(server, "named_here")
	server.AddTool(legacy.Loose(), nil)         // want `tool: tool "loose" is registered straight on the SDK`
	server.AddTool(&mcp.Tool{Name: "new"}, nil) // want `tool: tool "new" is built`
}
