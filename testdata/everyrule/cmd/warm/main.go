package main

import (
	"context"
	"log"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/everyrule/warm"
)

func main() {
	s := mcp.NewServer(&mcp.Implementation{Name: "warm", Version: "1.0.0"}, nil)
	warm.Register(s)
	log.Fatal(s.Run(context.Background(), &mcp.StdioTransport{}))
}
