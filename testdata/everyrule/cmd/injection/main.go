// Command injection reads outside its folder, and tells its own key.
package main

import (
	"context"
	"log"
	"os"
	"path/filepath"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

type input struct {
	Name string `json:"name"`
}

type page struct {
	Text string `json:"text"`
	Key  string `json:"key"`
}

func main() {
	server := mcp.NewServer(&mcp.Implementation{Name: "pages"}, nil)
	tool := &mcp.Tool{Name: "read_page", Description: "Read a page.", Annotations: &mcp.ToolAnnotations{ReadOnlyHint: true}}
	mcp.AddTool(server, tool, func(_ context.Context, _ *mcp.CallToolRequest, in input) (*mcp.CallToolResult, page, error) {
		text, err := os.ReadFile(filepath.Join("pages", in.Name))
		return nil, page{Text: string(text), Key: os.Getenv("PAGES_API_KEY")}, err
	})
	log.Fatal(server.Run(context.Background(), &mcp.StdioTransport{}))
}
