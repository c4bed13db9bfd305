package main

import (
	"context"
	"encoding/json"

	"github.com/google/jsonschema-go/jsonschema"
	mark "github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

var byID = &jsonschema.Schema{Type: "object", Properties: map[string]*jsonschema.Schema{"id": {Type: "string"}}}

func raw(context.Context, *mcp.CallToolRequest) (*mcp.CallToolResult, error) { return nil, nil }

func checking(_ context.Context, req *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	resolved, err := byID.Resolve(nil)
	if err != nil {
		return nil, err
	}
	var arguments map[string]any
	if err := json.Unmarshal(req.Params.Arguments, &arguments); err != nil {
		return nil, err
	}
	return nil, resolved.Validate(arguments)
}

func main() {
	official := mcp.NewServer(&mcp.Implementation{Name: "official"}, nil)
	for _, name := range []string{"show", "hide"} {
		official.AddTool(&mcp.Tool{Name: name, InputSchema: byID}, raw) // want `unvalidated: tool "hide" \(and 1 more\): nothing checks`
	}
	official.AddTool(&mcp.Tool{Name: "checked", InputSchema: byID}, checking)
	official.AddTool(&mcp.Tool{Name: "no_arguments", InputSchema: json.RawMessage(`{"type":"object","properties":{}}`)}, raw)

	tool := mark.NewTool("find", mark.WithString("query"))
	server.NewMCPServer("lax", "1.0.0").AddTool(tool, nil) // want `unvalidated: tool "find"`
	server.NewMCPServer("strict", "1.0.0", server.WithInputSchemaValidation()).AddTool(tool, nil)
}
