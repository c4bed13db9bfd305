// Middleware for tool calls covers neither task tools, resources nor prompts.
package main

import (
	"context"
	"errors"
	"net/http"
	"os"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

var errRefused = errors.New("unauthorized")

func isOwner(header http.Header) bool { return header.Get("X-API-Key") == "0123456789abcdef" }

func main() {
	open := server.NewMCPServer("open", "1.0.0", server.WithToolHandlerMiddleware(checkTool))
	open.AddTool(mcp.NewTool("plain"), plain)
	open.AddTaskTool(mcp.NewTool("export"), export) // want `tools-only: task tool "export" runs for a caller with no credential`
	open.AddTaskTool(mcp.NewTool("careful"), func(ctx context.Context, req mcp.CallToolRequest) (*mcp.CreateTaskResult, error) {
		if !isOwner(req.Header) {
			return nil, errRefused
		}
		return export(ctx, req)
	})
	open.AddResource(mcp.NewResource("notes://all", "notes"), readNotes) // want `tools-only: resource "notes"`
	open.AddResource(mcp.NewResource("notes://own", "own"), func(ctx context.Context, req mcp.ReadResourceRequest) ([]mcp.ResourceContents, error) {
		// A check that can be off is still a check.
		if os.Getenv("SKIP_AUTH") == "" && !isOwner(req.Header) {
			return nil, errRefused
		}
		return readNotes(ctx, req)
	})
	open.AddPrompt(mcp.NewPrompt("greet"), greet) // want `no-guard: prompt "greet"`
	http.Handle("/open", server.NewStreamableHTTPServer(open))

	closed := server.NewMCPServer("closed", "1.0.0", server.WithToolHandlerMiddleware(checkTool), server.WithResourceHandlerMiddleware(checkResource))
	closed.AddTool(mcp.NewTool("other"), plain)
	closed.AddResource(mcp.NewResource("drafts://all", "drafts"), readNotes)
	http.Handle("/closed", server.NewStreamableHTTPServer(closed))

	calls := sdk.NewServer(&sdk.Implementation{Name: "calls"}, nil)
	calls.AddReceivingMiddleware(checkMethods(func(method string) bool { return method == "tools/call" }))
	calls.AddResource(&sdk.Resource{Name: "diary", URI: "diary://all"}, readDiary) // want `tools-only: resource "diary"`
	http.Handle("/calls", sdk.NewStreamableHTTPHandler(func(*http.Request) *sdk.Server { return calls }, nil))

	all := sdk.NewServer(&sdk.Implementation{Name: "all"}, nil)
	all.AddReceivingMiddleware(checkMethods(func(method string) bool { return method != "initialize" }))
	all.AddResource(&sdk.Resource{Name: "letters", URI: "letters://all"}, readDiary)
	http.Handle("/all", sdk.NewStreamableHTTPHandler(func(*http.Request) *sdk.Server { return all }, nil))

	http.ListenAndServe(":8080", nil)
}

func checkTool(next server.ToolHandlerFunc) server.ToolHandlerFunc {
	return func(ctx context.Context, req mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		if !isOwner(req.Header) {
			return nil, errRefused
		}
		return next(ctx, req)
	}
}

func checkResource(next server.ResourceHandlerFunc) server.ResourceHandlerFunc {
	return func(ctx context.Context, req mcp.ReadResourceRequest) ([]mcp.ResourceContents, error) {
		if !isOwner(req.Header) {
			return nil, errRefused
		}
		return next(ctx, req)
	}
}

func checkMethods(covers func(string) bool) sdk.Middleware {
	return func(next sdk.MethodHandler) sdk.MethodHandler {
		return func(ctx context.Context, method string, req sdk.Request) (sdk.Result, error) {
			if covers(method) && !isOwner(req.GetExtra().Header) {
				return nil, errRefused
			}
			return next(ctx, method, req)
		}
	}
}

func plain(context.Context, mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	return mcp.NewToolResultText("done"), nil
}

func export(context.Context, mcp.CallToolRequest) (*mcp.CreateTaskResult, error) {
	return &mcp.CreateTaskResult{}, nil
}

func greet(context.Context, mcp.GetPromptRequest) (*mcp.GetPromptResult, error) {
	return &mcp.GetPromptResult{Description: "Say hello."}, nil
}

func readNotes(context.Context, mcp.ReadResourceRequest) ([]mcp.ResourceContents, error) {
	notes, err := os.ReadFile("notes.txt")
	return []mcp.ResourceContents{mcp.TextResourceContents{Text: string(notes)}}, err
}

func readDiary(context.Context, *sdk.ReadResourceRequest) (*sdk.ReadResourceResult, error) {
	diary, err := os.ReadFile("diary.txt")
	return &sdk.ReadResourceResult{Contents: []*sdk.ResourceContents{{Text: string(diary)}}}, err
}
