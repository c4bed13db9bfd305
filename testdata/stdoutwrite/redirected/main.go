package main

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

func main() {
	protocol := os.Stdout
	os.Stdout = os.Stderr
	fmt.Println("starting")
	s := mcp.NewServer(&mcp.Implementation{Name: "notes"}, nil)
	mcp.AddTool(s, &mcp.Tool{Name: "ping"}, func(context.Context, *mcp.CallToolRequest, struct{}) (*mcp.CallToolResult, any, error) {
		fmt.Println("ping")
		fmt.Fprintln(os.Stdout, "ping")
		return nil, nil, nil
	})
	log.Fatal(s.Run(context.Background(), &mcp.IOTransport{Reader: os.Stdin, Writer: protocol}))
}
