package main

import (
	"context"

	mark "github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/mcplint/mcplint/capability"
	"github.com/mcplint/mcplint/mcpadapter"
)

var (
	contract capability.Contract[int, int]
	action   capability.Capability[string, int, int]
)

func shared(ctx context.Context) error {
	_, err := action.Run(ctx, capability.Caller[string]{Approval: capability.AllowAll}, 1) // want `allow-all`
	return err
}

func main() {
	s := mcp.NewServer(&mcp.Implementation{Name: "a"}, nil)
	for _, name := range []string{"one", "two"} {
		s.AddTool(&mcp.Tool{Name: name}, func(ctx context.Context, _ *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
			return nil, shared(ctx)
		})
	}
	server.NewMCPServer("b", "1").AddTool(mark.NewTool("three"), func(ctx context.Context, _ mark.CallToolRequest) (*mark.CallToolResult, error) {
		_, err := action.Run(ctx, capability.Caller[string]{Approval: capability.AllowAll}, 1) // want `allow-all`
		return nil, err
	})
	_, _ = mcpadapter.NewHandler(mcpadapter.Config[string]{},
		mcpadapter.ToTool(contract, mcpadapter.Options{}, func(ctx context.Context, caller capability.Caller[string], in int) (int, error) {
			caller.Approval = capability.AllowAll // want `allow-all`
			return action.Run(ctx, caller, in)
		}))
}
