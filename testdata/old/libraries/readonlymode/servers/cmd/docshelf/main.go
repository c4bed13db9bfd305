// Command docshelf serves a folder of Markdown documents.
package main

import (
	"context"
	"log"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/libraries/readonlymode/servers/internal/docshelf/config"
	"example.com/libraries/readonlymode/servers/internal/docshelf/shelf"
)

func main() {
	cfg, err := config.Load()
	if err != nil {
		log.Fatal(err)
	}
	server := mcp.NewServer(&mcp.Implementation{Name: "docshelf", Version: "1.4.0"}, nil)
	shelf.Register(server, &shelf.Shelf{Root: cfg.Root, CacheDir: cfg.CacheDir, AuditLog: cfg.AuditLog})
	if cfg.ReadOnly {
		server.AddReceivingMiddleware(shelf.RefuseEdits)
	}
	if err := server.Run(context.Background(), &mcp.StdioTransport{}); err != nil {
		log.Fatal(err)
	}
}
