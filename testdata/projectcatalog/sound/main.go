// The faults are in testdata/script/catalogue.txtar, since only Go files can say what they want.
package main

import (
	"context"
	"os"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

type input struct {
	Name string `json:"name" jsonschema:"The note's name."`
}

var readOnly = &mcp.ToolAnnotations{ReadOnlyHint: true}

func main() {
	server := mcp.NewServer(&mcp.Implementation{Name: "notes", Version: "1.0.0"}, nil)
	mcp.AddTool(server, &mcp.Tool{Name: "read_note", Description: "Read one note of the user.", Annotations: readOnly}, read)
	mcp.AddTool(server, &mcp.Tool{Name: "touch_note", Description: "Mark the notes as seen."}, touch)
	_ = server.Run(context.Background(), &mcp.StdioTransport{})
}

func read(_ context.Context, _ *mcp.CallToolRequest, in input) (*mcp.CallToolResult, any, error) {
	text, err := os.ReadFile("notes.txt")
	return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: in.Name + string(text)}}}, nil, err
}

func touch(context.Context, *mcp.CallToolRequest, struct{}) (*mcp.CallToolResult, any, error) {
	return nil, nil, os.WriteFile("seen.txt", nil, 0o600)
}
