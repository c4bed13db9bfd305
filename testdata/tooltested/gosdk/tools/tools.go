package tools

import (
	"context"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

const NameConstant = "constant"

func Register(s *mcp.Server) {
	for _, name := range []string{"named", NameConstant, "table_one", "table_two", "far", "text", "encoded", "suite"} {
		mcp.AddTool(s, &mcp.Tool{Name: name}, shared)
	}
	mcp.AddTool(s, &mcp.Tool{Name: "direct"}, direct)
	mcp.AddTool(s, &mcp.Tool{Name: "listed"}, listed)   // want `untested: no test exercises tool "listed"`
	mcp.AddTool(s, &mcp.Tool{Name: "skipped"}, shared)  // want `untested: .* "skipped"`
	mcp.AddTool(s, &mcp.Tool{Name: "dead"}, shared)     // want `untested: .* "dead"`
	mcp.AddTool(s, &mcp.Tool{Name: "argument"}, shared) // want `untested: .* "argument"`
	mcp.AddTool(s, &mcp.Tool{Name: "tagged"}, shared)
}

func shared(context.Context, *mcp.CallToolRequest, struct{}) (*mcp.CallToolResult, any, error) {
	return nil, nil, nil
}
func direct(context.Context, *mcp.CallToolRequest, struct{}) (*mcp.CallToolResult, any, error) {
	return nil, nil, nil
}
func listed(context.Context, *mcp.CallToolRequest, struct{}) (*mcp.CallToolResult, any, error) {
	return nil, nil, nil
}
