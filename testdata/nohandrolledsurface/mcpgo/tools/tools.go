package tools

import (
	. "github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
)

var build = NewTool

func All() []server.ServerTool {
	return []server.ServerTool{
		{Tool: build("by_value")},                    // want `tool: tool "by_value"`
		{Tool: Tool{Name: "literal"}},                // want `tool: tool "literal"`
		{Tool: NewToolWithRawSchema("raw", "", nil)}, // want `tool: tool "raw"`
	}
}

func Unregistered() Tool { return NewTool("unregistered") } // want `tool: tool "unregistered"`
