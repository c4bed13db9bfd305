package main

import (
	"github.com/google/jsonschema-go/jsonschema"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/cases/toolschema/wired/args"
	"example.com/cases/toolschema/wired/tools"
)

func main() {
	s := mcp.NewServer(&mcp.Implementation{Name: "wired"}, nil)
	mcp.AddTool[args.Scope, any](s, &mcp.Tool{Name: "issues"}, nil)
	mcp.AddTool[args.Scope, any](s, &mcp.Tool{Name: "pulls"}, nil)
	mcp.AddTool[tools.Paged, any](s, &mcp.Tool{Name: "events"}, nil)
	tools.Register(s)
	for _, tool := range []*mcp.Tool{tools.Status(), tools.Search()} {
		input := tool.InputSchema.(*jsonschema.Schema)
		if input.Properties == nil {
			input.Properties = map[string]*jsonschema.Schema{}
		}
		input.Properties["cluster"] = &jsonschema.Schema{Type: "string"}
		mcp.AddTool[any, any](s, tool, nil)
	}
}
