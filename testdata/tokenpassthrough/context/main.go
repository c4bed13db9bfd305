package main

import (
	"context"
	"log"
	"net/http"

	"github.com/labstack/echo/v4"
	"github.com/mark3labs/mcp-go/client"
	"github.com/mark3labs/mcp-go/client/transport"
	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
	"go.uber.org/zap"

	"example.com/cases/tokenpassthrough/context/identity"
	"example.com/cases/tokenpassthrough/context/upstream"
)

func main() {
	logger := zap.NewExample()
	s := server.NewMCPServer("notes", "1")
	list := func(ctx context.Context, _ mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		return mcp.NewToolResultText("listed"), upstream.Get(ctx, "/notes")
	}
	s.AddTool(mcp.NewTool("list_notes"), list)
	s.AddTool(mcp.NewTool("list_tags"), list)
	s.AddTool(mcp.NewTool("search"), func(context.Context, mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		_, err := upstream.Client.Get("https://api.example/search")
		return mcp.NewToolResultText("found"), err
	})
	s.AddTool(mcp.NewTool("chain"), func(ctx context.Context, _ mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		headers := transport.WithHTTPHeaders(map[string]string{"Authorization": "Bearer " + identity.From(ctx).Token}) // want `forwarded: tool "chain" .* transport.WithHTTPHeaders`
		_, err := client.NewStreamableHttpClient("https://other.example/mcp", headers)
		return mcp.NewToolResultText("connected"), err
	})
	s.AddTool(mcp.NewTool("whoami"), func(ctx context.Context, _ mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		caller := identity.From(ctx)
		logger.Info("asked", zap.String("user", caller.Name))
		logger.Info("asked", zap.Any("caller", caller)) // want `logged: tool "whoami"`
		if caller.Name == "" {
			return mcp.NewToolResultText(caller.Token), nil // want `returned: tool "whoami"`
		}
		return mcp.NewToolResultText(caller.Name), nil
	})
	e := echo.New()
	e.Any("/mcp", echo.WrapHandler(server.NewStreamableHTTPServer(s)), identity.Require)
	log.Fatal(http.ListenAndServe(":8080", e))
}
