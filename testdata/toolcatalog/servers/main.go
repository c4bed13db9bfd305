package main

import (
	_ "embed"
	"os"

	"github.com/mark3labs/mcp-go/server"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

var (
	version = "dev"
	unset   string
	//go:embed main.go
	embedded string
)

const release = "2024-05"

func prefixed(prefix, name string) string {
	if prefix == "" {
		return name
	}
	return prefix + ":" + name // want `invalid-name: tool "\*:\*" has ':' in its name`
}

func named(version string) *server.MCPServer { return server.NewMCPServer("notes", version) }

func main() {
	server.NewMCPServer("registry", "1.0.0") // want `reserved-name: server "registry"`
	server.NewMCPServer("notes", "1.0")      // want `server-version: .*"1.0" is not a semantic version`
	server.NewMCPServer("notes", release)    // want `server-version`
	server.NewMCPServer("notes", "v1.2.3-rc.1+build.5")
	server.NewMCPServer("notes", version)
	server.NewMCPServer("notes", unset)
	named(version)
	s := mcp.NewServer(&mcp.Implementation{Name: "notes"}, nil) // want `server-version: the server has no version`

	prefix := os.Args[0]
	if len(os.Args) > 3 {
		prefix = os.Args[3]
	}
	s.AddTool(&mcp.Tool{Name: prefixed(prefix, os.Args[2]), Description: "Relays a call."}, nil)
	s.AddTool(&mcp.Tool{Name: os.Args[1] + "__" + os.Args[2], Description: "Relays a call."}, nil)
	s.AddTool(&mcp.Tool{Name: "embedded", Description: embedded}, nil)
	s.AddTool(&mcp.Tool{Name: "configured", Description: os.Getenv("DESCRIPTION")}, nil)
}
