package main

import (
	"context"
	"io"
	"log"
	"log/slog"
	"os"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
)

func init() {
	slog.SetDefault(slog.New(slog.NewTextHandler(os.Stdout, nil))) // want `logger: a logger writes to stdout`
}

func main() {
	log.SetOutput(io.MultiWriter(os.Stderr, os.Stdout)) // want `logger: a logger writes to stdout`
	audit := log.New(os.Stdout, "audit ", 0)            // want `logger: a logger writes to stdout`
	s := server.NewMCPServer("notes", "1.0.0")
	s.AddTool(mcp.NewTool("ping"), func(context.Context, mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		audit.Print("ping")
		audit.Print("pong")
		return mcp.NewToolResultText("pong"), nil
	})
	stdio := server.NewStdioServer(s)
	stdio.SetErrorLogger(log.New(os.Stdout, "", 0)) // want `logger: a logger writes to stdout`
	log.Fatal(stdio.Listen(context.Background(), os.Stdin, os.Stdout))
}
