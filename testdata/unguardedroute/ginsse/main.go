// One SSE server on two gin routes, of which only the stream is guarded.
package main

import (
	"net/http"
	"sync"

	"github.com/gin-gonic/gin"

	"example.com/cases/unguardedroute/ginsse/tools"
)

func main() {
	r := gin.New()
	r.Use(gin.Recovery())
	r.GET("/sse", allowList, authRequired, func(c *gin.Context) { tools.Serve(c) })
	r.POST("/message", allowList, func(c *gin.Context) { tools.Serve(c) }) // want `second-route: MCP endpoint POST /message has no guard, although GET /sse`
	r.GET("/about", func(c *gin.Context) { c.String(http.StatusOK, "notes") })
	r.Run()
}

func allowList(c *gin.Context) {
	if c.ClientIP() == "192.0.2.1" {
		c.AbortWithStatus(http.StatusForbidden)
	}
}

func authRequired(c *gin.Context) {
	if !signedIn(c.Request) {
		c.AbortWithStatus(http.StatusUnauthorized)
		return
	}
	c.Next()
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
