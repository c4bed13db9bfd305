package main

import (
	"context"
	"flag"
	"log"
	"os"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
)

var readOnly = flag.Bool("read-only", false, "change nothing")

func listed(_ context.Context, tools []mcp.Tool) []mcp.Tool {
	if *readOnly {
		return nil
	}
	return tools
}

func newServer() *server.MCPServer {
	s := server.NewMCPServer("notes", "1", server.WithToolFilter(listed))
	s.AddTool(mcp.NewTool("only-hidden"), func(context.Context, mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		return mcp.NewToolResultText("removed"), os.Remove(os.Getenv("NOTE"))
	})
	return s
}

func main() {
	flag.Parse()
	log.Fatal(server.ServeStdio(newServer()))
}
