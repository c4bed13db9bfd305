package main

import (
	"context"
	"fmt"
	"log/slog"
	"os"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

func orDefault(log *slog.Logger) *slog.Logger {
	if log == nil {
		return slog.New(slog.NewJSONHandler(os.Stdout, nil))
	}
	return log
}

func main() {
	orDefault(slog.Default().WithGroup("a").With("b", 1)).Info("ready")
	fmt.Println("ready") // want `fmt.Println`
	_ = mcp.NewServer(&mcp.Implementation{Name: "logs", Version: "1.0.0"}, nil).Run(context.Background(), &mcp.StdioTransport{})
}
