package main

import (
	"context"
	"fmt"
	"log"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
)

func main() {
	fmt.Println("starting")
	s := server.NewMCPServer("notes", "1.0.0")
	s.AddTool(mcp.NewTool("ping"), func(context.Context, mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		fmt.Println("ping")
		return mcp.NewToolResultText("pong"), nil
	})
	log.Fatal(server.NewStreamableHTTPServer(s).Start("127.0.0.1:8080"))
}
