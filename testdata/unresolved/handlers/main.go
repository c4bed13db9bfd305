package main

import (
	"context"
	"plugin"
	"time"

	mark "github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/mcplint/mcplint/capability"
)

type store interface{ Load() }

type unbound interface{ Load(int) }

type disk struct{}

func (disk) Load() {}

type app struct {
	store   store
	unbound unbound
	hooks   chan func()
	jobs    chan []byte
	slots   chan struct{}
	actions chan capability.Capability[string, int, int]
}

func add(s *mcp.Server, name string, do func(context.Context)) {
	s.AddTool(&mcp.Tool{Name: name}, func(ctx context.Context, _ *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		do(ctx)
		return nil, nil
	})
}

func (a *app) load(context.Context) {
	a.unbound.Load(1) // want `handler: tool "first" calls handlers.unbound.Load, of which no implementation is in sight`
	a.unbound.Load(2)
}

func main() {
	p, _ := plugin.Open("tools.so")
	symbol, _ := p.Lookup("Handler")
	other, _ := p.Lookup("Store")
	a := &app{store: disk{}, unbound: other.(unbound), jobs: make(chan []byte), slots: make(chan struct{}, 1)}

	s := mcp.NewServer(&mcp.Implementation{Name: "a"}, nil)
	s.AddTool(&mcp.Tool{Name: "plugged"}, symbol.(mcp.ToolHandler))                             // want `handler: cannot find the handler of tool "plugged"`
	server.NewMCPServer("b", "1").AddTool(mark.NewTool("too"), symbol.(server.ToolHandlerFunc)) // want `handler: cannot find the handler of tool "too"`
	add(s, "first", a.load)
	add(s, "second", a.load)
	add(s, "hook", func(context.Context) {
		(<-a.hooks)() // want `handler: tool "hook" calls a function value that cannot be found`
	})
	add(s, "action", func(ctx context.Context) {
		_, _ = (<-a.actions).Run(ctx, capability.Caller[string]{}, 1) // want `handler: tool "action" runs a capability that cannot be found`
	})
	s.AddTool(&mcp.Tool{Name: "queue"}, func(ctx context.Context, req *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		a.slots <- struct{}{}
		defer func() { <-a.slots }()
		own := make(chan []byte, 1)
		own <- req.Params.Arguments
		select { // want `handler: tool "queue" reaches a place where work is handed to another goroutine over a channel`
		case a.jobs <- <-own:
		case <-ctx.Done():
		}
		return nil, nil
	})
	add(s, "fine", func(ctx context.Context) {
		_, cancel := context.WithTimeout(ctx, time.Second)
		defer cancel()
		a.store.Load()
		if err, ok := ctx.Err().(interface{ Timeout() bool }); ok {
			err.Timeout()
		}
	})
}
