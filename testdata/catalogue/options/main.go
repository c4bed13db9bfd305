// mcp-go's options apply in order, on top of its defaults.
package main

import (
	"context"
	"encoding/json"
	"os"
	"plugin"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
)

func handle(context.Context, mcp.CallToolRequest) (*mcp.CallToolResult, error) { return nil, nil }

func typed(context.Context, mcp.CallToolRequest, struct{}) (*mcp.CallToolResult, error) {
	return nil, nil
}

func reads() mcp.ToolOption {
	return func(t *mcp.Tool) {
		for _, option := range []mcp.ToolOption{mcp.WithReadOnlyHintAnnotation(true), mcp.WithDestructiveHintAnnotation(false)} {
			option(t)
		}
	}
}

var readers = map[string]bool{"by_list": true}

func listed(name string) mcp.Tool {
	if readers[name] {
		return mcp.NewTool(name, reads())
	}
	return mcp.NewTool(name)
}

func main() {
	s := server.NewMCPServer("options", "1.0.0")
	s.AddTool(mcp.NewTool("defaults"), handle)                                          // want `defaults FTFT handle$`
	s.AddTool(mcp.NewTool("read_only", mcp.WithReadOnlyHintAnnotation(true)), handle)   // want `read_only TTFT handle$`
	s.AddTool(mcp.NewTool("bundled", reads()), mcp.NewTypedToolHandler(typed))          // want `bundled TFFT typed$`
	s.AddTool(mcp.NewToolWithRawSchema("raw", "d", json.RawMessage(`{}`)), handle)      // want `raw ---- handle$`
	s.AddTool(mcp.Tool{Name: "literal"}, handle)                                        // want `literal ---- handle$`
	s.AddTool(mcp.NewTool("cleared", reads(), mcp.WithoutDefaultAnnotations()), handle) // want `cleared ---- handle$`
	s.AddTool(listed("by_list"), handle)                                                // want `by_list TFFT handle$`
	s.AddTool(listed("not_listed"), handle)                                             // want `not_listed FTFT handle$`

	options := []mcp.ToolOption{mcp.WithToolAnnotation(mcp.ToolAnnotation{IdempotentHint: mcp.ToBoolPtr(true)})}
	if os.Getenv("VERBOSE") != "" {
		options = append(options, mcp.WithString("detail"))
	}
	options = append(options, mcp.WithOpenWorldHintAnnotation(false))
	s.AddTool(mcp.NewTool("spread", options...), handle) // want `spread --TF handle`

	symbol, _ := new(plugin.Plugin).Lookup("Option")
	s.AddTool(mcp.NewTool("foreign_option", symbol.(mcp.ToolOption)), handle) // want `foreign_option \?\?\?\? handle description,readOnly,destructive,idempotent,openWorld,inputSchema$`
	_ = server.ServeStdio(s)
}
