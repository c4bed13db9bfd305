// Middleware of gin applies only to the routes that are added after it.
package main

import (
	"log"
	"net/http"
	"os"

	"github.com/gin-gonic/gin"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

func main() {
	handler := gin.WrapH(goHandler())
	r := gin.Default()
	r.Any("/early", handler) // want `second-route: MCP endpoint /early`
	r.Use(gin.BasicAuth(gin.Accounts{"owner": mustGetenv("PASSWORD")}))
	r.Group("/api").Any("/late", handler)
	r.Run(":8080")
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
