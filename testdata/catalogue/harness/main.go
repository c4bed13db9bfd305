// The catalogue has the tools of a library that no program imports, but none for a harness that only passes on its caller's.
package main

import (
	"context"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
)

func ping(context.Context, mcp.CallToolRequest) (*mcp.CallToolResult, error) { return nil, nil }

func main() {
	server.NewMCPServer("harness", "1.0.0").AddTool(mcp.NewTool("ping"), ping) // want `ping FTFT ping$`
}
