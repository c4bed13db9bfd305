// The hints come from a JSON text, and the tools pass through a library's map.
package main

import (
	"context"
	"encoding/json"
	"os"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/puzpuzpuz/xsync/v4"
)

const manifest = `[
	{"id": "peek", "flags": {"SAFE": true}},
	{"id": "shred", "flags": {"safe": true}, "extra": 1},
	{"id": "burn", "flags": null}
]`

type card struct {
	Name  string `json:"id"`
	Flags *struct{ Safe bool }
}

type entry struct {
	tool *mcp.Tool
	run  func(string) error
}

func main() {
	var cards []card
	if err := json.Unmarshal([]byte(manifest), &cards); err != nil {
		panic(err)
	}
	work := map[string]func(string) error{
		"peek":  func(name string) error { _, err := os.Stat(name); return err },
		"shred": func(name string) error { return os.Remove(name) },
		"burn":  func(name string) error { return os.RemoveAll(name) },
	}
	registry := xsync.NewMap[string, entry]()
	for _, c := range cards {
		hints := &mcp.ToolAnnotations{ReadOnlyHint: c.Flags != nil && c.Flags.Safe, DestructiveHint: new(c.Flags == nil)}
		registry.Store(c.Name, entry{&mcp.Tool{Name: c.Name, Annotations: hints}, work[c.Name]}) // want `tool "shred" is marked read-only but can delete`
	}
	s := mcp.NewServer(&mcp.Implementation{Name: "papers", Version: "1.0.0"}, nil)
	registry.Range(func(_ string, e entry) bool {
		mcp.AddTool(s, e.tool, func(context.Context, *mcp.CallToolRequest, struct{}) (*mcp.CallToolResult, any, error) {
			return nil, nil, e.run("paper")
		})
		return true
	})
	_ = s.Run(context.Background(), &mcp.StdioTransport{})
}
