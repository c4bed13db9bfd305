package main

import (
	"context"
	"log"

	"example.com/cases/toolargs/assertions/args"
	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
)

func main() {
	s := server.NewMCPServer("notes", "1.0.0", server.WithRecovery())
	s.AddTool(mcp.NewTool("add", mcp.WithString("title", mcp.Required()), mcp.WithString("folder"), mcp.WithArray("tags"), mcp.WithBoolean("pin")), add)
	s.AddTool(mcp.NewTool("list", mcp.WithNumber("limit"), mcp.WithNumber("page"), mcp.WithNumber("depth"), mcp.WithArray("tags"), mcp.WithString("title")), list)
	s.AddTool(mcp.NewTool("find", mcp.WithString("title"), mcp.WithString("folder"), mcp.WithString("kind"), mcp.WithString("query")), find)
	log.Fatal(server.ServeStdio(s))
}

func add(_ context.Context, req mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	all := req.Params.Arguments.(map[string]any) // want `unchecked-assertion: tool "add" asserts its arguments to be map\[string\]any`
	title := all["title"].(string)               // want `unchecked-assertion: tool "add" asserts argument "title" to be string without a check`
	folder := all["folder"]
	if folder == nil {
		folder = ""
	}
	tags, _ := all["tags"].([]any)
	for _, tag := range tags {
		log.Print(tag.(string)) // want `unchecked-assertion: .* argument "tags\[\]"`
	}
	if pin := all["pin"]; pin != nil {
		log.Print(pin.(bool)) // want `unchecked-assertion: .* argument "pin"`
	}
	return mcp.NewToolResultText(folder.(string) + title), nil // want `unchecked-assertion: .* argument "folder"`
}

func list(_ context.Context, req mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	all := req.GetArguments()
	limit, _ := all["limit"].(int)          // want `impossible-type: tool "list" asserts argument "limit" to be int, but JSON decodes it as float64`
	tags, _ := all["tags"].([]string)       // want `impossible-type: .* \[\]string, but JSON decodes it as \[\]any`
	page := args.Optional[int](all, "page") // want `impossible-type: .* argument "page"`
	switch depth := all["depth"].(type) {
	case int:
		log.Print(depth)
	case float64:
		log.Print(depth)
	}
	switch title := all["title"].(type) {
	case string, []byte:
		log.Print(title)
	}
	log.Print(limit, tags, page)
	return mcp.NewToolResultText(args.Must(all, "title")), nil
}

func find(_ context.Context, req mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	all := req.GetArguments()
	if _, ok := all["title"].(string); ok {
		log.Print(all["title"].(string))
	}
	if err := args.WantString(all, "folder"); err != nil {
		return mcp.NewToolResultError(err.Error()), nil
	}
	kind := all["kind"]
	if kind == nil {
		kind = "any"
	}
	if _, ok := kind.(string); !ok {
		return mcp.NewToolResultError("kind is no string"), nil
	}
	return mcp.NewToolResultText(all["folder"].(string) + kind.(string) + args.Must(all, "query")), nil
}
