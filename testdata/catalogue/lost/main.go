// Tools that pass through something opaque can still reach the registration behind it.
package main

import (
	"container/list"
	"context"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
)

func ping(context.Context, mcp.CallToolRequest) (*mcp.CallToolResult, error) { return nil, nil }

func main() {
	s := server.NewMCPServer("lost", "1.0.0")
	queue := list.New()
	queue.PushBack(server.ServerTool{Tool: mcp.NewTool("ping"), Handler: ping}) // want `ping FTFT ping$`
	s.AddTools(queue.Front().Value.(server.ServerTool))                         // want `\* \?\?\?\? none name,description,`
}
