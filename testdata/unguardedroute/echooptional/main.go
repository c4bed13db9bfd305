// An echo middleware that checks a token only if there is one is no guard.
package main

import (
	"context"
	"net/http"
	"os"
	"time"

	"github.com/labstack/echo/v4"
	echomw "github.com/labstack/echo/v4/middleware"
	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
)

func main() {
	e := echo.New()
	e.Use(echomw.CORS())
	g := e.Group("", func(next echo.HandlerFunc) echo.HandlerFunc {
		return func(c echo.Context) error {
			if token := c.Request().Header.Get("Authorization"); token != "" && token != os.Getenv("TOKEN") {
				return echo.NewHTTPError(http.StatusUnauthorized)
			}
			return next(c)
		}
	})
	tools := newTools()
	tools.AddTool(mcp.NewTool("time"), func(context.Context, mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		return mcp.NewToolResultText(time.Now().String()), nil
	})
	g.Any("/mcp", echo.WrapHandler(server.NewStreamableHTTPServer(tools))) // want `every-interface: MCP endpoint /mcp .*\(:1323\)`
	e.Start(":1323")
}

func newTools() *server.MCPServer { return server.NewMCPServer("notes", "1.0.0") }
