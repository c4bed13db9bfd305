package main

import (
	"context"
	"fmt"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
)

func main() {
	s := server.NewMCPServer("lamps", "1.0.0")
	add := func(name string, argument mcp.ToolOption, read func(mcp.CallToolRequest) any) {
		s.AddTool(mcp.NewTool(name, argument), func(_ context.Context, req mcp.CallToolRequest) (*mcp.CallToolResult, error) {
			return mcp.NewToolResultText(fmt.Sprint(read(req))), nil
		})
	}
	add("dim", mcp.WithNumber("level"), func(req mcp.CallToolRequest) any {
		level, _ := req.GetArguments()["level"].(string) // want `declares argument "level" as number but reads it only as string`
		return level
	})
	add("switch", mcp.WithBoolean("on"), func(req mcp.CallToolRequest) any {
		return req.GetString("on", "") // want `declares argument "on" as boolean but reads it only as string`
	})
	add("group", mcp.WithString("lamps"), func(req mcp.CallToolRequest) any {
		lamps, _ := req.GetArguments()["lamps"].([]any) // want `as string but reads it only as array`
		return len(lamps)
	})

	add("either", mcp.WithNumber("level"), func(req mcp.CallToolRequest) any {
		switch level := req.GetArguments()["level"].(type) {
		case string:
			return level
		case float64:
			return level
		}
		return 0
	})
	add("converted", mcp.WithString("level"), func(req mcp.CallToolRequest) any { return req.GetInt("level", 0) })
	add("second_try", mcp.WithNumber("level"), func(req mcp.CallToolRequest) any {
		if text := req.GetString("level", ""); text != "" {
			return text
		}
		return req.GetFloat("level", 0)
	})
	add("formatted", mcp.WithNumber("level"), func(req mcp.CallToolRequest) any {
		raw := req.GetArguments()["level"]
		if text, ok := raw.(string); ok {
			return text
		}
		return fmt.Sprint(raw)
	})
	_ = server.ServeStdio(s)
}
