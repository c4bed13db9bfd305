package main

import (
	"context"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

func install(s *mcp.Server, unit string) {
	mcp.AddTool(s, &mcp.Tool{Name: "depth", Description: "Tell the depth."}, func(context.Context, *mcp.CallToolRequest, struct{}) (*mcp.CallToolResult, any, error) {
		return nil, unit, nil
	})
}

func installWidth(s *mcp.Server, unit string) {
	mcp.AddTool(s, &mcp.Tool{Name: "width", Description: "Tell the width."}, func(context.Context, *mcp.CallToolRequest, struct{}) (*mcp.CallToolResult, any, error) {
		return nil, unit, nil
	})
}

func main() {
	s := mcp.NewServer(&mcp.Implementation{Name: "river", Version: "1.0.0"}, nil)
	install(s, "feet")
	install(s, "metres")
	installWidth(s, "metres")
	installWidth(s, "metres") // want `tool "width" is registered twice`
	_ = s.Run(context.Background(), &mcp.StdioTransport{})
}
