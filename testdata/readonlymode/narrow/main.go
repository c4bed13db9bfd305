package main

import (
	"context"
	"flag"
	"os"
	"os/exec"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
)

func main() {
	remote := flag.Bool("write-access", false, "enable write access for remote operations (push)")
	readOnly := flag.Bool("read-only", false, "offer only tools that read")
	flag.Parse()
	s := server.NewMCPServer("git", "1.0.0")
	if !*readOnly {
		s.AddTool(mcp.NewTool("discard"), func(context.Context, mcp.CallToolRequest) (*mcp.CallToolResult, error) {
			return nil, os.Remove("draft")
		})
	}
	if *remote && !*readOnly {
		s.AddTool(mcp.NewTool("push"), func(context.Context, mcp.CallToolRequest) (*mcp.CallToolResult, error) {
			return nil, exec.Command("git", "push").Run()
		})
	}
	s.AddTool(mcp.NewTool("clean"), func(context.Context, mcp.CallToolRequest) (*mcp.CallToolResult, error) { // want `when -read-only is on, tool "clean" still runs`
		return nil, os.Remove("build")
	})
	_ = server.ServeStdio(s)
}
