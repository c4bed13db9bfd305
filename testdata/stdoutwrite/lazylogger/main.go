// The fallback logger is never made, since main has set one.
package main

import (
	"log/slog"
	"os"

	"github.com/mark3labs/mcp-go/server"
)

var shared *slog.Logger

func logger() *slog.Logger {
	if shared == nil {
		shared = slog.New(slog.NewTextHandler(os.Stdout, nil))
	}
	return shared
}

func main() {
	if os.Getenv("FORMAT") == "json" {
		shared = slog.New(slog.NewJSONHandler(os.Stderr, nil))
	} else {
		shared = slog.New(slog.NewTextHandler(os.Stderr, nil))
	}
	logger().Info("starting")
	server.ServeStdio(server.NewMCPServer("lazy", "1.0.0"))
}
