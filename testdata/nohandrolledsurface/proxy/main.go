package main

import (
	"context"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

var upstream *mcp.ClientSession

func main() {
	server := mcp.NewServer(&mcp.Implementation{Name: "proxy"}, nil)
	listing, _ := upstream.ListTools(context.Background(), nil)
	for _, tool := range listing.Tools {
		server.AddTool(tool, nil) // want `tool: a tool named at run time`
	}
}
