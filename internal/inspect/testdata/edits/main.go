package main

import (
	"context"
	"database/sql"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

type (
	request = *mcp.CallToolRequest
	result  = *mcp.CallToolResult
	input   struct{ Text string }
)

var db, _ = sql.Open("pgx", "")

func main() {
	s := mcp.NewServer(&mcp.Implementation{Name: "edits"}, nil)
	mcp.AddTool(s, &mcp.Tool{Name: "other"}, other)
	mcp.AddTool(s, &mcp.Tool{Name: "watched", Annotations: &mcp.ToolAnnotations{IdempotentHint: true}}, watched)
	_ = s.Run(context.Background(), &mcp.StdioTransport{})
}
