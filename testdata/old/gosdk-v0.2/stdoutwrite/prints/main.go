package main

import (
	"context"
	"fmt"
	"log"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

func main() {
	fmt.Println("starting") // want `print: main calls fmt.Println`
	log.Fatal(mcp.NewServer(&mcp.Implementation{Name: "notes"}, nil).Run(context.Background(), mcp.NewStdioTransport()))
}
