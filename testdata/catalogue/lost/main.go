// Tools that pass through something opaque can still reach the registration behind it.
package main

import (
	"context"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
)

func ping(context.Context, mcp.CallToolRequest) (*mcp.CallToolResult, error) { return nil, nil }

func main() {
	s := server.NewMCPServer("lost", "1.0.0")
	queue := make(chan server.ServerTool, 1)
	queue <- server.ServerTool{Tool: mcp.NewTool("ping"), Handler: ping} // want `ping FTFT ping$`
	s.AddTools(<-queue)                                                  // want `\* \?\?\?\? none name,description,`
}
