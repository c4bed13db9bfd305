package main

import (
	"context"
	"encoding/json"
	"io"
	"log"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
)

type base struct {
	Folder string `json:"folder"`
}

type exportInput struct {
	base
	Since  string `json:"since"`
	Secret string `json:"secret"` // want `undeclared: tool "export" reads argument "secret"`
	Unused string `json:"unused"`
	Logger *log.Logger
}

func paged() mcp.ToolOption { return mcp.WithNumber("page") }

func paging(req mcp.CallToolRequest) (int, string) {
	return req.GetInt("page", 1), req.GetString("after", "")
}

func tenant(next server.ToolHandlerFunc) server.ToolHandlerFunc {
	return func(ctx context.Context, req mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		log.Print(req.GetString("tenant", ""))
		req.GetArguments()["user"] = "ann"
		return next(ctx, req)
	}
}

func use(values ...any) { _ = json.NewEncoder(io.Discard).Encode(values) }

func done() (*mcp.CallToolResult, error) { return mcp.NewToolResultText("done"), nil }

func main() {
	s := server.NewMCPServer("notes", "1.0.0", server.WithToolHandlerMiddleware(tenant))
	s.AddTool(mcp.NewTool("list", paged(), mcp.WithString("after"), mcp.WithString("tenant")), func(_ context.Context, req mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		log.Print(paging(req))
		use(req.GetString("user", ""), req.GetString("_trace", ""))
		return done()
	})
	s.AddTool(mcp.NewTool("search", paged(),
		mcp.WithString("query"), // want `unread: tool "search" declares argument "query" but never reads it`
	), func(_ context.Context, req mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		log.Print(req.Params)
		use(paging(req)) // want `undeclared: tool "search" reads arguments "after", "qeury",`
		use(mcp.ParseString(req, "qeury", ""))
		return done()
	})
	s.AddTool(mcp.NewTool("count", paged()), func(context.Context, mcp.CallToolRequest) (*mcp.CallToolResult, error) { // want `unread: tool "count" declares argument "page"`
		return done()
	})
	s.AddTool(mcp.NewTool("export", mcp.WithString("folder"), mcp.WithString("Since"),
		mcp.WithString("format"), // want `unread: tool "export" declares argument "format"`
	), mcp.NewTypedToolHandler(func(_ context.Context, _ mcp.CallToolRequest, in exportInput) (*mcp.CallToolResult, error) {
		log.Print(in.Folder, in.Since, in.Secret, in.Logger)
		return done()
	}))
	s.AddTool(mcp.NewTool("me",
		mcp.WithString("reason"), // want `unread: tool "me" declares argument "reason"`
	), mcp.NewTypedToolHandler(func(context.Context, mcp.CallToolRequest, struct{}) (*mcp.CallToolResult, error) { return done() }))
	s.AddTool(mcp.NewTool("view", mcp.WithString("action", mcp.Enum("show"))), func(_ context.Context, req mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		if req.GetString("action", "show") == "rename" {
			use(req.GetString("name", ""))
		}
		return done()
	})
	s.AddTool(mcp.NewTool("top", paged(), mcp.WithString("text")), func(_ context.Context, req mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		page, _ := paging(req) // it has no use for "after"
		text := req.GetString("text", "")
		if text == "" {
			text = req.GetString("payload", "") // its old name
		}
		log.Print(req.GetString("reason", ""))
		if req.GetBool("force", false) { // want `undeclared: tool "top" reads argument "force"`
			use(page, text)
		}
		return done()
	})
	s.AddTool(mcp.NewTool("local", mcp.WithString("_placeholder")), func(_ context.Context, req mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		send(req)
		return done()
	})
	s.AddTool(mcp.NewTool("regional", mcp.WithString("region")), func(_ context.Context, req mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		send(req)
		return done()
	})
	s.AddTool(mcp.NewTool("renamed", mcp.WithString("id")), func(_ context.Context, req mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		use(idOr(req.GetArguments(), "uuid"))
		return done()
	})
	log.Fatal(server.ServeStdio(s))
}

func send(req mcp.CallToolRequest) { use(address(req)) }

func address(req mcp.CallToolRequest) string { return req.GetString("region", "eu") + ".example.com" }

func idOr(args map[string]any, oldName string) string {
	if id, ok := args["id"].(string); ok && id != "" {
		return id
	}
	id, _ := args[oldName].(string)
	return id
}
