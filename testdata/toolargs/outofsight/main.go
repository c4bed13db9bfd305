// No tool here is seen to read "a", but each sends its arguments where they may be read.
package main

import (
	"bytes"
	"context"
	"encoding/json"
	"log"
	"net/http"
	"os"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
)

var (
	last map[string]any
	jobs = make(chan map[string]any)
)

func main() {
	s := server.NewMCPServer("notes", "1.0.0")
	add := func(name string, use func(mcp.CallToolRequest) any) {
		s.AddTool(mcp.NewTool(name, mcp.WithString("a")), func(_ context.Context, req mcp.CallToolRequest) (*mcp.CallToolResult, error) {
			return mcp.NewToolResultJSON(use(req))
		})
	}
	add("ranges", func(req mcp.CallToolRequest) any {
		for key := range req.GetArguments() {
			log.Print(key)
		}
		return nil
	})
	add("returns", func(req mcp.CallToolRequest) any { return req.GetArguments() })
	add("stores", func(req mcp.CallToolRequest) any {
		last = req.GetArguments()
		return nil
	})
	add("sends", func(req mcp.CallToolRequest) any {
		jobs <- req.GetArguments()
		return nil
	})
	add("posts", func(req mcp.CallToolRequest) any {
		data, _ := json.Marshal(map[string]any{"input": req.GetArguments()})
		_, err := http.Post("http://127.0.0.1/notes", "application/json", bytes.NewReader(data))
		return err
	})
	add("computes_key", func(req mcp.CallToolRequest) any { return req.GetString(os.Getenv("KEY"), "") })
	add("binds", func(req mcp.CallToolRequest) any {
		var in struct{ A string }
		if err := req.BindArguments(&in); err != nil {
			return err
		}
		return in
	})
	log.Fatal(server.ServeStdio(s))
}
