// Guards that refuse and go on, in the way of each router.
package main

import (
	"net/http"
	"sync"

	"github.com/gin-gonic/gin"
	"github.com/labstack/echo/v4"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

func main() {
	g := gin.New()
	g.Any("/mcp", forgetsAbort, gin.WrapH(goHandler()))
	g.Any("/also", forgetsReturn, gin.WrapH(goHandler()))
	go g.Run(":8080")

	e := echo.New()
	e.Any("/mcp", echo.WrapHandler(goHandler()), trustsNil)
	e.Start(":8081")
}

func forgetsAbort(c *gin.Context) {
	if !signedIn(c.Request) {
		c.JSON(http.StatusUnauthorized, "sign in") // want `falls-through: forgetsAbort writes its refusal`
		return
	}
	c.Next()
}

// Once it has aborted, Next does nothing. What it writes afterwards is no refusal.
func forgetsReturn(c *gin.Context) {
	if !signedIn(c.Request) {
		c.AbortWithStatus(http.StatusUnauthorized)
	}
	c.Next()
	if len(c.Errors) > 0 {
		c.JSON(http.StatusForbidden, c.Errors)
	}
}

func trustsNil(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		if err := refuseStranger(c); err != nil {
			return err
		}
		return next(c)
	}
}

func refuseStranger(c echo.Context) error {
	if !signedIn(c.Request()) {
		return c.JSON(http.StatusUnauthorized, "sign in") // want `falls-through: refuseStranger writes its refusal`
	}
	return nil
}

func goHandler() http.Handler {
	tools := sdk.NewServer(&sdk.Implementation{Name: "notes"}, nil)
	return sdk.NewStreamableHTTPHandler(func(*http.Request) *sdk.Server { return tools }, nil)
}

var sessions sync.Map

func signedIn(r *http.Request) bool {
	cookie, err := r.Cookie("session")
	if err != nil {
		return false
	}
	_, ok := sessions.Load(cookie.Value)
	return ok
}
