package main

import (
	"context"
	"log"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
)

func main() {
	s := server.NewMCPServer("notes", "1.0.0", server.WithInputSchemaValidation())
	s.AddTool(mcp.NewTool("add",
		mcp.WithString("title", mcp.Required()), mcp.WithString("folder"), mcp.WithBoolean("pin"), mcp.WithString("body"),
		mcp.WithString("size", mcp.Required()), mcp.WithArray("tags", mcp.Required(), mcp.WithStringItems()),
	), func(_ context.Context, req mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		all := req.GetArguments()
		log.Print(all["title"].(string))
		log.Print(all["folder"].(string)) // want `unchecked-assertion: .* "folder"`
		if pin, ok := all["pin"]; ok {
			log.Print(pin.(bool))
		}
		if all["body"] != nil {
			log.Print(all["body"].(string))
		}
		for _, tag := range all["tags"].([]any) {
			log.Print(tag.(string))
		}
		log.Print(all["size"].(float64)) // want `unchecked-assertion: .* "size"`
		return mcp.NewToolResultText("added"), nil
	})
	log.Fatal(server.ServeStdio(s))
}
