package main

import (
	"context"
	"log"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/everyrule/hints"
)

func main() {
	s := mcp.NewServer(&mcp.Implementation{Name: "hints", Version: "1.0.0"}, nil)
	hints.Register(s)
	log.Fatal(s.Run(context.Background(), &mcp.StdioTransport{}))
}
