// The settings name a sink and a sanitiser.
package main

import (
	"context"
	"log"
	"path"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

type input struct {
	Unit string `json:"unit"`
}

func runOnAgent(script string) { log.Print(script) }

func callAPI(address string) { log.Print(address) }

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
	mcp.AddTool(s, &mcp.Tool{Name: "logs"}, func(_ context.Context, _ *mcp.CallToolRequest, in input) (*mcp.CallToolResult, any, error) {
		callAPI("/units/" + in.Unit + "/logs")
		callAPI(path.Join("/units", in.Unit, "logs")) // want `url-path: tool "logs"`
		return nil, nil, nil
	})
	s.Run(context.Background(), &mcp.StdioTransport{})
}
