// Fiber's middleware covers the later routes below its prefix, and passes a request on only by calling Next.
package main

import (
	"log"
	"net/http"
	"os"

	"github.com/gofiber/fiber/v3"
	"github.com/gofiber/fiber/v3/middleware/adaptor"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

var secret = mustGetenv("KEY")

func main() {
	app := fiber.New()
	app.Post("/api/early", adaptor.HTTPHandler(handler())) // want `every-interface: MCP endpoint POST /api/early`
	app.Use("/api", requireKey)
	app.Post("/api/late", adaptor.HTTPHandler(handler()))
	app.Post("/beside", adaptor.HTTPHandler(handler())) // want `every-interface: MCP endpoint POST /beside`
	app.Group("/group", requireKey).Post("/mcp", adaptor.HTTPHandler(handler()))
	app.Post("/own", requireKey, adaptor.HTTPHandler(handler()))
	app.Post("/careless", careless, adaptor.HTTPHandler(handler()))
	log.Fatal(app.Listen(":8080"))
}

func requireKey(c fiber.Ctx) error {
	if c.Get("X-API-Key") != secret {
		return fiber.ErrUnauthorized
	}
	return c.Next()
}

func careless(c fiber.Ctx) error {
	if c.Get("X-API-Key") != secret {
		c.SendStatus(http.StatusUnauthorized) // want `falls-through: careless`
	}
	return c.Next()
}

func handler() http.Handler {
	tools := mcp.NewServer(&mcp.Implementation{Name: "notes"}, nil)
	return mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return tools }, nil)
}

func mustGetenv(name string) string {
	value := os.Getenv(name)
	if value == "" {
		log.Fatal(name, " is not set")
	}
	return value
}
