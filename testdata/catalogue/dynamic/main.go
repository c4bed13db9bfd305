package main

import (
	"context"
	"flag"
	"fmt"
	"os"
	"strings"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
)

func handle(context.Context, mcp.CallToolRequest) (*mcp.CallToolResult, error) { return nil, nil }

var prefix = flag.String("prefix", "acme", "")

func main() {
	s := server.NewMCPServer("dynamic", "1.0.0")
	for _, name := range os.Args {
		s.AddTool(mcp.NewTool("run_"+name), handle) // want `run_\* FTFT handle name$`
	}
	s.AddTool(mcp.NewTool(fmt.Sprintf("%s_%s", *prefix, strings.ToLower("STATUS"))), handle) // want `acme_status FTFT handle$`
}
