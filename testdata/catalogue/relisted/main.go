// Tools that a server lists and is given back are no new ones.
package main

import (
	"context"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
)

func ping(context.Context, mcp.CallToolRequest) (*mcp.CallToolResult, error) { return nil, nil }

func main() {
	s := server.NewMCPServer("relisted", "1.0.0")
	s.AddTool(mcp.NewTool("ping"), ping) // want `ping FTFT ping$`
	var again []server.ServerTool
	for _, listed := range s.ListTools() {
		again = append(again, server.ServerTool{Tool: listed.Tool, Handler: listed.Handler})
	}
	s.SetTools(again...)
}
