package shelf

import (
	"context"
	"fmt"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

var editingTools = map[string]bool{
	"doc_write":  true,
	"doc_delete": true,
	"doc_rename": true,
}

// RefuseEdits is the middleware of read-only mode.
func RefuseEdits(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, req mcp.Request) (mcp.Result, error) {
		if call, ok := req.(*mcp.CallToolRequest); ok && editingTools[call.Params.Name] {
			return nil, fmt.Errorf("%s is disabled: the shelf is read-only", call.Params.Name)
		}
		return next(ctx, method, req)
	}
}
