// Tools that are handed straight to the official SDK.
package main

import (
	"context"
	"os"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

type toolName string

const nameOfSearch toolName = "search"

type none struct{}

func ref[T any](v T) *T { return &v }

func handle(context.Context, *sdk.CallToolRequest, none) (*sdk.CallToolResult, any, error) {
	return nil, nil, nil
}

type app struct{}

func (*app) method(context.Context, *sdk.CallToolRequest, none) (*sdk.CallToolResult, any, error) {
	return nil, nil, nil
}

var packageLevel = &sdk.Tool{Name: "package_level", Description: "d"} // want `package_level ---- init.func1$`

var closure = func(context.Context, *sdk.CallToolRequest, none) (*sdk.CallToolResult, any, error) {
	return nil, nil, nil
}

func neverRegistered() *sdk.Tool { return &sdk.Tool{Name: "never_registered"} }

func onlyBuilt() *sdk.Tool { return &sdk.Tool{Name: "only_built"} }

const experimental = false

func main() {
	s := sdk.NewServer(&sdk.Implementation{Name: "direct"}, nil)
	sdk.AddTool(s, packageLevel, closure)
	sdk.AddTool(s, &sdk.Tool{ // want `search TFF- app.method$`
		Name:        string(nameOfSearch),
		Annotations: &sdk.ToolAnnotations{ReadOnlyHint: true, DestructiveHint: ref(false)},
	}, new(app).method)

	no := false
	sdk.AddTool(s, &sdk.Tool{Name: "address", Annotations: &sdk.ToolAnnotations{DestructiveHint: &no, OpenWorldHint: new(true)}}, handle) // want `address FFFT handle$`

	patched := sdk.Tool{Name: "patched"} // want `patched T-F- handle$`
	if patched.Annotations == nil {
		patched.Annotations = &sdk.ToolAnnotations{}
	}
	patched.Annotations.ReadOnlyHint = true
	sdk.AddTool(s, &patched, handle)

	readOnly := os.Getenv("READ_ONLY") != ""
	if readOnly {
		sdk.AddTool(s, &sdk.Tool{Name: "manage", Annotations: &sdk.ToolAnnotations{ReadOnlyHint: true}}, handle) // want `manage T-F- handle$`
	} else {
		sdk.AddTool(s, &sdk.Tool{Name: "manage", Annotations: &sdk.ToolAnnotations{DestructiveHint: ref(true)}}, handle) // want `manage FTF- handle$`
	}
	sdk.AddTool(s, &sdk.Tool{Name: "configured", Annotations: &sdk.ToolAnnotations{ReadOnlyHint: readOnly}}, handle) // want `configured \?-F- handle readOnly$`

	if experimental {
		sdk.AddTool(s, neverRegistered(), handle)
	}
	println(onlyBuilt().Name)
	_ = s.Run(context.Background(), &sdk.StdioTransport{})
}
