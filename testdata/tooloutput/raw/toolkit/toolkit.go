package toolkit

import (
	"context"
	"encoding/json"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

func Raw[In any](handler func(context.Context, In) (*mcp.CallToolResult, error)) mcp.ToolHandler {
	return func(ctx context.Context, req *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		var in In
		if err := json.Unmarshal(req.Params.Arguments, &in); err != nil {
			return nil, err // want `protocol-error: tool "read" \(and 1 more\) returns a Go error for bad arguments`
		}
		return handler(ctx, in)
	}
}
