package main

import (
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/cases/tooltested/gosdk/tools"
)

func main() { tools.Register(mcp.NewServer(&mcp.Implementation{Name: "a"}, nil)) }
