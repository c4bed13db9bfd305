package main

import (
	"context"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

func main() {
	s := mcp.NewServer(&mcp.Implementation{Name: "a"}, nil)
	s.AddTool(&mcp.Tool{Name: "tagged"}, handle)    // want `test: cannot work out whether a test exercises tool "tagged": slow_test.go is hidden by a build constraint`
	s.AddTool(&mcp.Tool{Name: "files_one"}, handle) // want `test: .* tool "files_one": a test calls a tool whose name is chosen at run time`
	s.AddTool(&mcp.Tool{Name: "untested"}, handle)
}

func handle(context.Context, *mcp.CallToolRequest) (*mcp.CallToolResult, error) { return nil, nil }
