package main

import (
	"example.com/cases/toolhints/wiring/store"
	"example.com/cases/toolhints/wiring/tools"
	"github.com/mark3labs/mcp-go/server"
)

func main() {
	s := server.NewMCPServer("wiring", "1.0.0")
	tools.Register(s, store.Disk{}, false, "/var/cache/notes")
	server.ServeStdio(s)
}
