package main

import (
	"example.com/cases/nomodulefromtool/plain/store"
	"example.com/cases/nomodulefromtool/plain/tools"
	"github.com/mark3labs/mcp-go/server"
)

func main() {
	s := server.NewMCPServer("plain", "1.0.0")
	tools.Register(s, store.Files{})
	server.ServeStdio(s)
}
