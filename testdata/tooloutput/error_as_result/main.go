package main

import (
	"context"
	"fmt"
	"os"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

type answer struct{ Problem string }

type jammed struct{}

func (*jammed) Error() string { return "jammed" }

func main() {
	s := mcp.NewServer(&mcp.Implementation{Name: "locks", Version: "1.0.0"}, nil) // want `reports errors as bare strings`
	mcp.AddTool(s, &mcp.Tool{Name: "open"}, func(context.Context, *mcp.CallToolRequest, struct{}) (*mcp.CallToolResult, any, error) {
		if _, err := os.Stat("key"); err != nil {
			return nil, fmt.Errorf("no key: %w", err), nil // want `tool "open" returns an error as its output`
		}
		if _, err := os.Stat("door"); err != nil {
			return &mcp.CallToolResult{IsError: true}, err, nil
		}
		if _, err := os.Stat("latch"); err != nil {
			return nil, err, nil // want `tool "open" returns an error as its output`
		}
		if _, err := os.Stat("spring"); err != nil {
			return nil, &jammed{}, nil // want `tool "open" returns an error as its output`
		}
		if _, err := os.Stat("hinge"); err != nil {
			return nil, answer{err.Error()}, nil
		}
		return nil, nil, os.Remove("bolt")
	})
	_ = s.Run(context.Background(), &mcp.StdioTransport{})
}
