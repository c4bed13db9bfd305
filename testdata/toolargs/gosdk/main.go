package main

import (
	"context"
	"encoding/json"
	"log"
	"os"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

type listInput struct {
	Folder string         `json:"folder"`
	Sort   string         `json:"sort,omitempty"` // want `unread: tool "count" \(and 1 more\) declares argument "sort"`
	Filter map[string]any `json:"filter,omitempty"`
}

type saveInput struct {
	Title string `json:"title"`
	Body  string `json:"body"`
}

// A call is the server's own view of a request.
type call interface{ Arguments() map[string]any }

type decoded struct{ arguments map[string]any }

func (d *decoded) Arguments() map[string]any { return d.arguments }

func raw(handler func(call)) mcp.ToolHandler {
	return func(_ context.Context, req *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		arguments := map[string]any{}
		if err := json.Unmarshal(req.GetParams().(*mcp.CallToolParamsRaw).Arguments, &arguments); err != nil {
			return &mcp.CallToolResult{IsError: true}, nil
		}
		handler(&decoded{arguments})
		return &mcp.CallToolResult{}, nil
	}
}

func main() {
	s := mcp.NewServer(&mcp.Implementation{Name: "notes"}, nil)
	mcp.AddTool(s, &mcp.Tool{Name: "list"}, func(_ context.Context, _ *mcp.CallToolRequest, in listInput) (*mcp.CallToolResult, any, error) {
		log.Print(in.Filter["owner"].(string)) // want `unchecked-assertion: .* argument "filter.owner"`
		entries, err := os.ReadDir(in.Folder)
		return nil, len(entries), err
	})
	mcp.AddTool(s, &mcp.Tool{Name: "count"}, func(_ context.Context, _ *mcp.CallToolRequest, in listInput) (*mcp.CallToolResult, any, error) {
		entries, err := os.ReadDir(in.Folder) // only its sibling has a use for the filter
		return nil, len(entries), err
	})
	mcp.AddTool(s, &mcp.Tool{Name: "save"}, func(_ context.Context, _ *mcp.CallToolRequest, in saveInput) (*mcp.CallToolResult, any, error) {
		data, _ := json.Marshal(in)
		return nil, nil, os.WriteFile("note", data, 0o600)
	})
	logs := json.RawMessage(`{"type": "object", "required": ["pod"], "properties": {"pod": {"type": "string"}, "previous": {"type": "boolean"}}}`)
	s.AddTool(&mcp.Tool{Name: "logs", InputSchema: logs}, raw(func(c call) {
		log.Print(c.Arguments()["pod"].(string)) // want `unchecked-assertion: tool "logs" asserts argument "pod"`
		if previous := c.Arguments()["previous"]; previous != nil {
			log.Print(previous.(bool)) // want `unchecked-assertion: tool "logs" asserts argument "previous"`
		}
		_ = json.NewEncoder(os.Stderr).Encode(c.Arguments()["tail"]) // want `undeclared: tool "logs" reads argument "tail"`
	}))
	mcp.AddTool(s, &mcp.Tool{Name: "validated_logs", InputSchema: logs}, func(_ context.Context, _ *mcp.CallToolRequest, in map[string]any) (*mcp.CallToolResult, any, error) {
		log.Print(in["pod"].(string))
		if previous := in["previous"]; previous != nil {
			log.Print(previous.(bool))
		}
		return nil, nil, nil
	})
	mcp.AddTool(s, &mcp.Tool{Name: "anything"}, func(_ context.Context, _ *mcp.CallToolRequest, in map[string]any) (*mcp.CallToolResult, any, error) {
		return nil, in["key"], nil
	})
	log.Fatal(s.Run(context.Background(), &mcp.StdioTransport{}))
}
