package main

import "github.com/modelcontextprotocol/go-sdk/mcp"

var fixture = &mcp.Tool{Name: "fixture"}
