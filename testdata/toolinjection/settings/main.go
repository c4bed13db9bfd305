// The settings name a sink and a sanitiser.
package main

import (
	"context"
	"log"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

type input struct {
	Unit string `json:"unit"`
}

func runOnAgent(script string) { log.Print(script) }

func approved(unit string) bool { return unit != "" }

func main() {
	s := mcp.NewServer(&mcp.Implementation{Name: "ops"}, nil)
	mcp.AddTool(s, &mcp.Tool{Name: "status"}, func(_ context.Context, _ *mcp.CallToolRequest, in input) (*mcp.CallToolResult, any, error) {
		runOnAgent("systemctl status " + in.Unit) // want `shell: tool "status" .* for runOnAgent`
		return nil, nil, nil
	})
	mcp.AddTool(s, &mcp.Tool{Name: "restart"}, func(_ context.Context, _ *mcp.CallToolRequest, in input) (*mcp.CallToolResult, any, error) {
		if approved(in.Unit) {
			runOnAgent("systemctl restart " + in.Unit)
		}
		return nil, nil, nil
	})
	s.Run(context.Background(), &mcp.StdioTransport{})
}
