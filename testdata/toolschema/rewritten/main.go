// The schemas go through JSON and a function that walks them, so only the faults of their tags are still known.
package main

import (
	"context"
	"encoding/json"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
)

type alert struct {
	Rule string `json:"rule" jsonschema_extras:"description=The rule's id"` // want `does not read jsonschema_extras`
	Name string `json:"name" jsonschema:"The alert's name"`
}

func tidy(schema any) any {
	if object, ok := schema.(map[string]any); ok {
		for key, value := range object {
			object[key] = tidy(value)
		}
	}
	return schema
}

func main() {
	s := server.NewMCPServer("alerts", "1.0.0", server.WithInputSchemaValidation())
	tool := mcp.NewTool("update_alert", mcp.WithInputSchema[alert]())
	var schema any
	_ = json.Unmarshal(tool.RawInputSchema, &schema)
	tool.RawInputSchema, _ = json.Marshal(tidy(schema))
	s.AddTool(tool, func(context.Context, mcp.CallToolRequest) (*mcp.CallToolResult, error) { return nil, nil })
	_ = server.ServeStdio(s)
}
