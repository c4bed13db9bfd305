package main

import (
	"flag"
	"os"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"

	"example.com/cases/toolcatalog/duplicates/more"
)

var (
	readOnly = flag.Bool("read-only", false, "")
	issues   = flag.Bool("issues", true, "")
	pulls    = flag.Bool("pulls", true, "")
	mode     = flag.String("mode", "", "")
)

func tool(name string) (mcp.Tool, server.ToolHandlerFunc) {
	return mcp.NewTool(name, mcp.WithDescription("Does a thing.")), nil
}

func comment() (mcp.Tool, server.ToolHandlerFunc) { return tool("comment") }

func common(s *server.MCPServer) { s.AddTool(tool("status")) }

func main() {
	flag.Parse()
	s := server.NewMCPServer("one", "1.0.0")
	if !*readOnly {
		s.AddTool(comment())
		s.AddTool(comment()) // want `duplicate-name: tool "comment" is registered twice`
	}
	s.AddTool(tool("search"))
	more.Register(s)

	if *issues {
		s.AddTool(tool("label"))
	}
	if *pulls {
		s.AddTool(tool("label")) // want `duplicate-name: tool "label" is defined twice`
	}
	for _, name := range []string{
		"get",
		"Get",
		"get", // want `duplicate-name: tool "get"`
	} {
		s.AddTool(tool(name))
	}

	listed := mcp.NewTool("listed", mcp.WithDescription("Does a thing.")) // want `duplicate-name: tool "listed" is registered twice`
	for _, entry := range []mcp.Tool{listed, listed} {
		s.AddTool(entry, nil)
	}

	// Variants that exclude each other.
	if *readOnly {
		s.AddTool(tool("query"))
	} else {
		s.AddTool(tool("query"))
	}
	if *readOnly {
		s.AddTool(tool("files"))
	}
	if !*readOnly {
		s.AddTool(tool("files"))
	}
	if *mode == "a" {
		s.AddTool(tool("run"))
	}
	if *mode == "b" {
		s.AddTool(tool("run"))
	}
	// Nothing shows whether these can both hold.
	if _, err := os.Stat("a"); err == nil {
		s.AddTool(tool("open"))
	}
	if _, err := os.Stat("b"); err == nil {
		s.AddTool(tool("open"))
	}

	common(s)
	common(server.NewMCPServer("two", "1.0.0"))

	described := more.Described()
	described.Description = "Does a thing."
	s.AddTool(described, nil)

	s.AddTool(tool("replaced"))
	s.DeleteTools("replaced")
	s.AddTool(tool("replaced"))

	s.AddTool(tool("own"))
	own, handler := tool("own")
	_ = s.AddSessionTool("session", own, handler)
}
