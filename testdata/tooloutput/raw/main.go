package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"os"

	"example.com/cases/tooloutput/raw/toolkit"
	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

type input struct {
	Path string `json:"path"`
}

var errNoPath = errors.New("no path")

var object = json.RawMessage(`{"type":"object"}`)

func main() {
	s := mcp.NewServer(&mcp.Implementation{Name: "files"}, nil) // want `bare-errors: on this server, tool "typed" reports`
	s.AddReceivingMiddleware(func(next mcp.MethodHandler) mcp.MethodHandler {
		return func(ctx context.Context, method string, req mcp.Request) (mcp.Result, error) {
			result, err := next(ctx, method, req)
			if err != nil {
				log.Print(method, err)
			}
			return result, err
		}
	})
	s.AddTool(&mcp.Tool{Name: "read", InputSchema: object}, toolkit.Raw(read))
	s.AddTool(&mcp.Tool{Name: "stat", InputSchema: object}, toolkit.Raw(stat))
	s.AddTool(&mcp.Tool{Name: "remove", InputSchema: object}, remove)
	mcp.AddTool(s, &mcp.Tool{Name: "typed"}, func(_ context.Context, _ *mcp.CallToolRequest, in input) (*mcp.CallToolResult, any, error) {
		if err := os.Remove(in.Path); err != nil {
			return nil, nil, err
		}
		return nil, nil, nil
	})
	log.Fatal(s.Run(context.Background(), &mcp.StdioTransport{}))
}

func read(_ context.Context, in input) (*mcp.CallToolResult, error) {
	if in.Path == "" || in.Path == "." {
		return nil, errNoPath // want `protocol-error: tool "read" returns a Go error for bad arguments`
	}
	data, err := load(in.Path)
	if err != nil {
		return nil, fmt.Errorf("read: %w", err) // want `protocol-error: tool "read" returns a Go error when os.ReadFile fails`
	}
	return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: string(data)}}}, nil
}

func load(path string) ([]byte, error) { return os.ReadFile(path) }

func stat(ctx context.Context, in input) (*mcp.CallToolResult, error) {
	if ctx.Value("user") == nil {
		return nil, errors.New("the server is wired wrongly")
	}
	info, err := os.Stat(in.Path)
	if err != nil {
		return nil, &jsonrpc.Error{Code: jsonrpc.CodeInvalidParams, Message: err.Error()}
	}
	data, err := json.Marshal(info.Size())
	if err != nil {
		return nil, fmt.Errorf("marshal: %w", err)
	}
	return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: string(data)}}}, nil
}

func remove(context.Context, *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	if err := os.Remove("cache"); err != nil {
		return nil, err // want `protocol-error: tool "remove" returns a Go error when os.Remove fails`
	}
	return &mcp.CallToolResult{}, nil
}
