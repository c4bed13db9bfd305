// Each tool of a table keeps its own handler.
package main

import (
	"context"
	"maps"
	"os"
	"slices"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
)

func a(context.Context, mcp.CallToolRequest) (*mcp.CallToolResult, error) { return nil, nil }
func b(context.Context, mcp.CallToolRequest) (*mcp.CallToolResult, error) { return nil, nil }
func c(context.Context, mcp.CallToolRequest) (*mcp.CallToolResult, error) { return nil, nil }
func d(context.Context, mcp.CallToolRequest) (*mcp.CallToolResult, error) { return nil, nil }
func e(context.Context, mcp.CallToolRequest) (*mcp.CallToolResult, error) { return nil, nil }
func f(context.Context, mcp.CallToolRequest) (*mcp.CallToolResult, error) { return nil, nil }
func g(context.Context, mcp.CallToolRequest) (*mcp.CallToolResult, error) { return nil, nil }
func h(context.Context, mcp.CallToolRequest) (*mcp.CallToolResult, error) { return nil, nil }
func i(context.Context, mcp.CallToolRequest) (*mcp.CallToolResult, error) { return nil, nil }
func j(context.Context, mcp.CallToolRequest) (*mcp.CallToolResult, error) { return nil, nil }
func k(context.Context, mcp.CallToolRequest) (*mcp.CallToolResult, error) { return nil, nil }

type entry struct {
	name    string
	handler server.ToolHandlerFunc
}

func (en entry) tool() server.ServerTool {
	return server.ServerTool{Tool: mcp.NewTool(en.name), Handler: en.handler}
}

func filtered(s *server.MCPServer) {
	all := []entry{{"filtered_a", a}} // want `filtered_a FTFT a$`
	if os.Getenv("WRITE") != "" {
		all = append(all, entry{"filtered_b", b}) // want `filtered_b FTFT b$`
	}
	var enabled []server.ServerTool
	for _, en := range all {
		if os.Getenv("SKIP") != en.name {
			enabled = append(enabled, en.tool())
		}
	}
	s.AddTools(enabled...)
}

func sortedMap(s *server.MCPServer) {
	byName := map[string]server.ToolHandlerFunc{
		"map_c": c, // want `map_c FTFT c$`
		"map_d": d, // want `map_d FTFT d$`
	}
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		s.AddTools(entry{name, byName[name]}.tool())
	}
}

func backwards(s *server.MCPServer) {
	all := [...]entry{
		{"down_e", e}, // want `down_e FTFT e$`
		{"down_f", f}, // want `down_f FTFT f$`
	}
	list := all[:]
	for n := len(list) - 1; n >= 0; n-- {
		s.AddTools(list[n].tool())
	}
}

func counted(s *server.MCPServer) {
	list := slices.Concat(
		[]entry{{"range_g", g}}, // want `range_g FTFT g$`
		[]entry{{"range_h", h}}, // want `range_h FTFT h$`
	)
	tools := make([]server.ServerTool, len(list))
	for n := range len(list) {
		tools[n] = list[n].tool()
	}
	s.AddTools(tools...)
}

func iterated(s *server.MCPServer) {
	entries := func(yield func(entry) bool) {
		_ = yield(entry{"yield_i", i}) && // want `yield_i FTFT i$`
			yield(entry{"yield_j", j}) // want `yield_j FTFT j$`
	}
	for en := range entries {
		s.AddTools(en.tool())
	}
}

func found(s *server.MCPServer, name string) {
	for _, en := range []entry{{"not_wanted", a}, {"wanted", k}} { // want `wanted FTFT k$`
		if en.name == name {
			s.AddTools(en.tool())
			return
		}
	}
}

func main() {
	s := server.NewMCPServer("tables", "1.0.0")
	for _, register := range []func(*server.MCPServer){filtered, sortedMap, backwards, counted, iterated} {
		register(s)
	}
	found(s, "wanted")
}
