package main

import (
	"context"
	"encoding/json"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
)

func init() { listings = append(listings, mcpGo) }

func inferred[In, Out any](s *server.MCPServer, name string) {
	s.AddTool(mcp.NewTool(name, mcp.WithInputSchema[In](), mcp.WithOutputSchema[Out]()), nil)
}

func mcpGo() any {
	s := server.NewMCPServer("served", "1.0.0")
	inferred[Scalars, Containers](s, "mark_scalars")
	inferred[Special, Empty](s, "mark_special")
	inferred[Embedding, Page[Item]](s, "mark_embedding")
	inferred[Rivals, Item](s, "mark_rivals")
	inferred[*Described, Item](s, "mark_described")
	inferred[Enums, Item](s, "mark_enums")
	inferred[Options, Item](s, "mark_tags")
	s.AddTool(mcp.NewTool("mark_none"), nil)
	s.AddTool(mcp.Tool{Name: "mark_zero"}, nil)
	s.AddTool(mcp.Tool{Name: "mark_literal", InputSchema: mcp.ToolInputSchema{Type: "object"}}, nil)
	s.AddTool(mcp.NewToolWithRawSchema("mark_raw", "", json.RawMessage(`{"type":"object"}`)), nil)
	s.AddTool(mcp.NewTool("mark_options",
		mcp.WithString("text", mcp.Required(), mcp.Description("Text"), mcp.Enum("a", "b"), mcp.DefaultString("a"), mcp.MinLength(0)),
		mcp.WithNumber("n", mcp.Min(0), mcp.Max(1.5), mcp.DefaultNumber(1)),
		mcp.WithBoolean("on", mcp.DefaultBool(false)),
		mcp.WithArray("bare"),
		mcp.WithArray("words", mcp.Required(), mcp.WithStringItems(mcp.MaxLength(9)), mcp.DefaultArray([]string{"a"})),
		mcp.WithArray("states", mcp.WithStringEnumItems([]string{"open", "done"}), mcp.UniqueItems(true)),
		mcp.WithArray("rows", mcp.Items(map[string]any{"type": "object"})),
		mcp.WithObject("free"),
		mcp.WithObject("point", mcp.Properties(map[string]any{"x": map[string]any{"type": "number"}}), mcp.AdditionalProperties(false)),
	), nil)

	var response struct{ Result json.RawMessage }
	check(json.Unmarshal(must(json.Marshal(s.HandleMessage(context.Background(), []byte(`{"jsonrpc":"2.0","id":1,"method":"tools/list"}`)))), &response))
	return response.Result
}
