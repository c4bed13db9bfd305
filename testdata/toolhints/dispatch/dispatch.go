package dispatch

import (
	"context"
	"os"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

type input struct{ Action, Path string }

var readOnly = &mcp.ToolAnnotations{ReadOnlyHint: true}

func dispatch(action, path string) error {
	switch action {
	case "stat":
		_, err := os.Stat(path)
		return err
	case "remove":
		return os.Remove(path)
	}
	return nil
}

var table = map[string]func(string) error{
	"stat":   func(path string) error { _, err := os.Stat(path); return err },
	"remove": os.Remove,
}

func handler[In any](work func(In) error) mcp.ToolHandlerFor[In, any] {
	return func(_ context.Context, _ *mcp.CallToolRequest, in In) (*mcp.CallToolResult, any, error) {
		return nil, nil, work(in)
	}
}

func byName(_ context.Context, request *mcp.CallToolRequest, in input) (*mcp.CallToolResult, any, error) {
	return nil, nil, dispatch(request.Params.Name, in.Path)
}

func manage(writable bool) mcp.ToolHandlerFor[input, any] {
	return handler(func(in input) error {
		if !writable && in.Action != "stat" {
			return os.ErrPermission
		}
		return dispatch(in.Action, in.Path)
	})
}

func Register(s *mcp.Server) {
	mcp.AddTool(s, &mcp.Tool{Name: "a", Annotations: readOnly}, handler(func(in input) error { return dispatch("stat", in.Path) }))
	mcp.AddTool(s, &mcp.Tool{Name: "b", Annotations: readOnly}, handler(func(in input) error { return dispatch("remove", in.Path) })) // want `read-only-writes: tool "b"`
	mcp.AddTool(s, &mcp.Tool{Name: "c", Annotations: readOnly}, handler(func(in input) error { return table["stat"](in.Path) }))
	mcp.AddTool(s, &mcp.Tool{Name: "d", Annotations: readOnly}, handler(func(in input) error { return table[in.Action](in.Path) })) // want `read-only-writes: tool "d"`
	mcp.AddTool(s, &mcp.Tool{Name: "stat", Annotations: readOnly}, byName)
	mcp.AddTool(s, &mcp.Tool{Name: "remove", Annotations: readOnly}, byName) // want `read-only-writes: tool "remove"`
	mcp.AddTool(s, &mcp.Tool{Name: "e", Annotations: readOnly}, manage(false))
	mcp.AddTool(s, &mcp.Tool{Name: "f", Annotations: readOnly}, manage(true)) // want `read-only-writes: tool "f"`

	both := &mcp.ToolAnnotations{ReadOnlyHint: true, DestructiveHint: new(true)}
	mcp.AddTool(s, &mcp.Tool{Name: "g", Annotations: both}, manage(false)) // want `read-only-and-destructive: tool "g"`
}
