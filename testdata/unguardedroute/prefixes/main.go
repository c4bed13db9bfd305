// Fiber's prefixes come in lists, end at a segment, and match in any case.
package main

import (
	"net/http"

	"github.com/gofiber/fiber/v3"
	"github.com/gofiber/fiber/v3/middleware/adaptor"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

func main() {
	app := fiber.New()
	app.Use([]string{"/api", "/Admin"}, requireKey)
	app.All("/tools/*", requireKey)
	app.Post("/api/mcp", adaptor.HTTPHandler(handler()))
	app.Post("/admin/mcp", adaptor.HTTPHandler(handler()))
	app.Post("/tools/mcp", adaptor.HTTPHandler(handler()))
	app.Post("/mcp", adaptor.HTTPHandler(handler()))               // want `every-interface: MCP endpoint POST /mcp`
	app.Post("/api-v2/mcp", adaptor.HTTPHandler(handler()))        // want `every-interface: MCP endpoint POST /api-v2/mcp`
	app.Post("/after", adaptor.HTTPHandler(handler()), requireKey) // want `every-interface: MCP endpoint POST /after`
	app.Listen(":8080")
}

func requireKey(c fiber.Ctx) error {
	if c.Get("X-API-Key") != "0123456789abcdef" {
		return fiber.ErrUnauthorized
	}
	return c.Next()
}

func handler() http.Handler {
	tools := mcp.NewServer(&mcp.Implementation{Name: "notes"}, nil)
	return mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return tools }, nil)
}
