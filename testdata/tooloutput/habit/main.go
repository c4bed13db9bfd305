// Many such returns in one file are reported once.
package main

import (
	"context"
	"io"
	"log"
	"os"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
)

func main() {
	s := server.NewMCPServer("files", "1.0.0")
	s.AddTool(mcp.NewTool("move"), move)
	log.Fatal(server.ServeStdio(s))
}

func move(_ context.Context, req mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	from, err := req.RequireString("from")
	if err != nil {
		return nil, err // want `protocol-error: tool "move" returns a Go error for bad arguments \(the first of 5 such returns in this file`
	}
	to, err := req.RequireString("to")
	if err != nil {
		return nil, err
	}
	if err := os.Rename(from, to); err != nil {
		return nil, err
	}
	if err := os.Chmod(to, 0o600); err != nil {
		return nil, err
	}
	file, err := os.Open(to)
	if err != nil {
		return nil, err
	}
	if _, err := io.ReadAll(file); err != nil {
		return nil, err
	}
	return mcp.NewToolResultText("moved"), nil
}
