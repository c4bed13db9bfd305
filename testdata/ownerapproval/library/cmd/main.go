package main

import (
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/cases/ownerapproval/library"
)

func main() { library.Register(mcp.NewServer(&mcp.Implementation{}, nil), nil) }
