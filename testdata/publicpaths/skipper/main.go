// The skipper of a library's guard is a list too.
package main

import (
	"log"
	"net/http"
	"os"
	"strings"

	"github.com/labstack/echo/v4"
	echomw "github.com/labstack/echo/v4/middleware"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

func main() {
	secret := mustGetenv("SECRET")
	e := echo.New()
	e.Use(echomw.GzipWithConfig(echomw.GzipConfig{Skipper: func(c echo.Context) bool { return strings.HasPrefix(c.Path(), "/mcp") }}))
	e.Use(echomw.KeyAuthWithConfig(echomw.KeyAuthConfig{
		Skipper: func(c echo.Context) bool {
			return c.Path() == "/status" // want `extra-path: /status`
		},
		Validator: func(key string, _ echo.Context) (bool, error) { return key == secret, nil },
	}))
	e.Any("/mcp", echo.WrapHandler(goHandler()))
	e.Start(":8080")
}

func goHandler() http.Handler {
	tools := sdk.NewServer(&sdk.Implementation{Name: "notes"}, nil)
	return sdk.NewStreamableHTTPHandler(func(*http.Request) *sdk.Server { return tools }, nil)
}

func mustGetenv(name string) string {
	value := os.Getenv(name)
	if value == "" {
		log.Fatal(name, " is not set")
	}
	return value
}
