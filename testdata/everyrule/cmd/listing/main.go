package main

import (
	"log"

	"github.com/mark3labs/mcp-go/server"

	"example.com/everyrule/listing"
)

func main() {
	s := server.NewMCPServer("listing", "1.0.0")
	listing.Register(s)
	log.Fatal(server.ServeStdio(s))
}
