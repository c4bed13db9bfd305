package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"reflect"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
)

// HardError is meant to be a protocol error.
type HardError struct{ Err error }

func (e *HardError) Error() string { return e.Err.Error() }

func adapt(handler any) server.ToolHandlerFunc {
	fn := reflect.ValueOf(handler)
	return func(ctx context.Context, _ mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		out := fn.Call([]reflect.Value{reflect.ValueOf(ctx)})
		if len(out) != 2 {
			return nil, errors.New("a handler must have two results")
		}
		if err, failed := out[1].Interface().(error); failed {
			var hard *HardError
			if errors.As(err, &hard) {
				return nil, err
			}
			return nil, err // want `protocol-error: tool "read" returns a Go error when os.ReadFile fails`
		}
		return mcp.NewToolResultJSON(out[0].Interface())
	}
}

func direct(_ context.Context, req mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	path, err := req.RequireString("path")
	if err != nil {
		return nil, fmt.Errorf("path: %w", err) // want `protocol-error: tool "direct" returns a Go error for bad arguments`
	}
	if _, err := os.Stat(path); err != nil {
		return nil, &HardError{err}
	}
	return mcp.NewToolResultText("found"), nil
}

func main() {
	s := server.NewMCPServer("files", "1.0.0", server.WithRecovery())
	s.AddTool(mcp.NewTool("read"), adapt(func(context.Context) ([]byte, error) { return os.ReadFile("notes") }))
	s.AddTool(mcp.NewTool("direct"), direct)
	log.Fatal(server.ServeStdio(s))
}
