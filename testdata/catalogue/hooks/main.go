// A tool may be registered only once a session starts, by code behind an interface.
package main

import (
	"context"
	"log"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
)

type greeter interface{ Greet() }

var onSession greeter

type registry struct{ server *server.MCPServer }

func (r *registry) Greet() {
	r.server.AddTool(mcp.NewTool("late"), late) // want `late FTFT late$`
}

func late(context.Context, mcp.CallToolRequest) (*mcp.CallToolResult, error) { return nil, nil }

func main() {
	hooks := &server.Hooks{}
	hooks.AddOnRegisterSession(func(context.Context, server.ClientSession) { onSession.Greet() })
	s := server.NewMCPServer("hooks", "1.0.0", server.WithHooks(hooks))
	onSession = &registry{s}
	log.Fatal(server.ServeStdio(s))
}
