// Each logger is on stdout only when the program serves HTTP, or when the user asks for that.
package main

import (
	"context"
	"flag"
	"fmt"
	"io"
	"log"
	"log/slog"
	"os"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
)

func main() {
	transport := flag.String("transport", "http", "stdio or http")
	logTo := flag.String("log", "stderr", "stdout or stderr")
	flag.Parse()

	log.SetOutput(os.Stdout)
	out := os.Stdout
	if *transport == "stdio" {
		log.SetOutput(os.Stderr)
		out = os.Stderr
	}
	slog.New(slog.NewJSONHandler(out, nil)).Info("starting")
	log.Print("starting")

	var asked io.Writer = os.Stderr
	if *logTo == "stdout" {
		asked = os.Stdout
	}
	log.New(asked, "", 0).Print("starting")

	switch *transport {
	case "http":
		log.Fatal(server.NewStreamableHTTPServer(newServer(log.New(os.Stdout, "", 0), true)).Start("127.0.0.1:8080"))
	case "stdio":
		log.Fatal(server.ServeStdio(newServer(log.New(os.Stderr, "", 0), false)))
	}
}

func newServer(logger *log.Logger, verbose bool) *server.MCPServer {
	s := server.NewMCPServer("notes", "1.0.0")
	s.AddTool(mcp.NewTool("ping"), func(context.Context, mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		logger.Print("ping")
		if verbose {
			fmt.Println("ping")
		}
		fmt.Println("on both transports") // want `print: tool "ping" calls fmt.Println`
		return mcp.NewToolResultText("pong"), nil
	})
	return s
}
