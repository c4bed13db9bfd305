// A library's guard can be told to let on a request that it does not accept, or to apply to some requests only.
package main

import (
	"net/http"

	"github.com/go-chi/chi/v5"
	chiware "github.com/go-chi/chi/v5/middleware"
	"github.com/gofiber/fiber/v3"
	"github.com/gofiber/fiber/v3/middleware/adaptor"
	"github.com/gofiber/fiber/v3/middleware/keyauth"
	"github.com/gofiber/fiber/v3/middleware/skip"
	"github.com/labstack/echo/v4"
	"github.com/labstack/echo/v4/middleware"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

const secret = "0123456789abcdef"

func echoKey(goOn bool, answer error) echo.MiddlewareFunc {
	return middleware.KeyAuthWithConfig(middleware.KeyAuthConfig{
		Skipper:                middleware.DefaultSkipper,
		Validator:              func(key string, _ echo.Context) (bool, error) { return key == secret, nil },
		ErrorHandler:           func(error, echo.Context) error { return answer },
		ContinueOnIgnoredError: goOn,
	})
}

func fiberKey(onError fiber.ErrorHandler) fiber.Handler {
	return keyauth.New(keyauth.Config{
		Validator:    func(_ fiber.Ctx, key string) (bool, error) { return key == secret, nil },
		ErrorHandler: onError,
	})
}

func main() {
	e := echo.New()
	e.Any("/ignored", echo.WrapHandler(handler()), echoKey(true, nil)) // want `every-interface: MCP endpoint /ignored`
	e.Any("/returned", echo.WrapHandler(handler()), echoKey(true, echo.ErrUnauthorized))
	e.Any("/stopped", echo.WrapHandler(handler()), echoKey(false, nil))
	go e.Start(":8080")

	r := chi.NewRouter()
	r.Use(chiware.Maybe(chiware.BasicAuth("notes", map[string]string{"owner": secret}), func(r *http.Request) bool { return r.URL.Path != "/left-out" }))
	r.Handle("/mcp", handler())
	r.Handle("/left-out", handler()) // want `every-interface: MCP endpoint /left-out`
	go http.ListenAndServe(":8081", r)

	app := fiber.New()
	app.All("/next", fiberKey(func(c fiber.Ctx, _ error) error { return c.Next() }), adaptor.HTTPHandler(handler())) // want `every-interface: MCP endpoint /next`
	app.Use(skip.New(fiberKey(func(fiber.Ctx, error) error { return fiber.ErrUnauthorized }), func(c fiber.Ctx) bool { return c.Path() == "/skipped" }))
	app.All("/mcp", adaptor.HTTPHandler(handler()))
	app.All("/skipped", adaptor.HTTPHandler(handler())) // want `every-interface: MCP endpoint /skipped`
	app.Listen(":8082")
}

func handler() http.Handler {
	tools := mcp.NewServer(&mcp.Implementation{Name: "notes"}, nil)
	return mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return tools }, nil)
}
