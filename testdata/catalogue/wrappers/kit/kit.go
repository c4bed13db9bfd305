// Package kit hides the SDK behind generic wrappers.
package kit

import (
	"context"
	"reflect"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

type App struct{ Server *mcp.Server }

type Option func(*mcp.Tool)

func ReadOnly(t *mcp.Tool) { t.Annotations = &mcp.ToolAnnotations{ReadOnlyHint: true} }

func Add[In any](app *App, name string, handler func(In) error, options ...Option) {
	tool := &mcp.Tool{Name: "kit_" + name}
	for _, option := range options {
		option(tool)
	}
	mcp.AddTool(app.Server, tool, func(_ context.Context, _ *mcp.CallToolRequest, in In) (*mcp.CallToolResult, any, error) {
		return nil, nil, handler(in)
	})
}

func Reflect(app *App, name string, handler any) {
	fn := reflect.ValueOf(handler)
	tool := &mcp.Tool{Name: name, InputSchema: map[string]any{"type": "object"}}
	app.Server.AddTool(tool, func(context.Context, *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		fn.Call([]reflect.Value{reflect.New(fn.Type().In(0)).Elem()})
		return nil, nil
	})
}
