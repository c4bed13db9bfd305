package main

import (
	"context"
	"flag"
	"log"
	"os"
	"os/exec"
	"slices"
	"strings"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
)

var readOnly = flag.Bool("read-only", false, "change nothing")

func remove(context.Context, mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	return mcp.NewToolResultText("removed"), os.Remove(os.Getenv("NOTE"))
}

func newServer() *server.MCPServer {
	s := server.NewMCPServer("notes", "1")
	s.AddTool(mcp.NewTool("still-writes"), remove) // want `still-writes: .*tool "still-writes"`
	if !*readOnly {
		s.AddTool(mcp.NewTool("left-out"), remove)
	}
	s.AddTool(mcp.NewTool("refuses"), func(ctx context.Context, req mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		if *readOnly {
			return mcp.NewToolResultError("read-only"), nil
		}
		return remove(ctx, req)
	})
	s.AddTool(mcp.NewTool("given-statement", mcp.WithString("line")), func(_ context.Context, req mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		line := req.GetString("line", "")
		if first, _, _ := strings.Cut(line, " "); *readOnly && !slices.Contains([]string{"ls", "cat"}, first) {
			return mcp.NewToolResultError("read-only"), nil
		}
		out, err := exec.Command("sh", "-c", line).Output() // want `given-statement: .*tool "given-statement"`
		return mcp.NewToolResultText(string(out)), err
	})
	return s
}

func main() {
	flag.Parse()
	log.Fatal(server.ServeStdio(newServer()))
}
