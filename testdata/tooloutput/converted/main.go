// Every error here is turned into a result before the SDK gets it.
package main

import (
	"context"
	"encoding/json"
	"log"
	"os"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
)

func failure(err error) *mcp.CallToolResult {
	data, _ := json.Marshal(map[string]string{"code": "failed", "message": err.Error()})
	return mcp.NewToolResultError(string(data))
}

func convert(next server.ToolHandlerFunc) server.ToolHandlerFunc {
	return func(ctx context.Context, req mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		result, err := next(ctx, req)
		if err != nil {
			return failure(err), nil
		}
		return result, err
	}
}

func remove(_ context.Context, req mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	if err := os.Remove(req.GetString("path", "")); err != nil {
		return nil, err
	}
	return mcp.NewToolResultText("removed"), nil
}

func deferred(_ context.Context, req mcp.CallToolRequest) (result *mcp.CallToolResult, err error) {
	defer func() {
		if err != nil {
			result, err = failure(err), nil
		}
	}()
	return nil, os.Remove(req.GetString("path", ""))
}

func main() {
	guarded := server.NewMCPServer("guarded", "1.0.0", server.WithToolHandlerMiddleware(convert))
	guarded.AddTool(mcp.NewTool("behind_middleware"), remove)

	plain := server.NewMCPServer("plain", "1.0.0")
	plain.AddTool(mcp.NewTool("wrapped"), convert(remove))
	plain.AddTool(mcp.NewTool("deferred"), deferred)
	plain.AddTool(mcp.NewTool("structured"), mcp.NewStructuredToolHandler(func(context.Context, mcp.CallToolRequest, struct{}) ([]byte, error) {
		return os.ReadFile("notes")
	}))
	log.Fatal(server.ServeStdio(guarded), server.ServeStdio(plain))
}
