// In this version the arguments are a plain map, and there are no getters.
package main

import (
	"context"
	"log"
	"os"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
)

func main() {
	s := server.NewMCPServer("notes", "1.0.0")
	s.AddTool(mcp.NewTool("list", mcp.WithString("folder"), mcp.WithNumber("limit"),
		mcp.WithString("sort"), // want `unread: tool "list" declares argument "sort"`
	), func(_ context.Context, req mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		limit, _ := req.Params.Arguments["limit"].(int64)                          // want `impossible-type: .* int64`
		log.Print(os.Truncate(mcp.ParseString(req, "order", ""), limit))           // want `undeclared: .* "order"`
		return mcp.NewToolResultText(req.Params.Arguments["folder"].(string)), nil // want `unchecked-assertion: .* "folder"`
	})
	log.Fatal(server.ServeStdio(s))
}
