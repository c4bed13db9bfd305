// A method that is promoted from an embedded struct may overwrite all of it.
package main

import (
	"context"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
)

type naming struct{ name string }

func (n *naming) Set(to naming) { *n = to }

type driver struct{ naming }

func list(context.Context, mcp.CallToolRequest) (*mcp.CallToolResult, error) { return nil, nil }

func main() {
	d := &driver{}
	var setter interface{ Set(naming) } = d
	setter.Set(naming{name: "list"}) // want `list FTFT list$`
	server.NewMCPServer("embedded", "1.0.0").AddTool(mcp.NewTool(d.name), list)
}
