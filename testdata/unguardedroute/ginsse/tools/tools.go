// Package tools keeps its server in a variable.
package tools

import (
	"github.com/gin-gonic/gin"
	"github.com/mark3labs/mcp-go/server"
)

var sse = server.NewSSEServer(server.NewMCPServer("notes", "1.0.0"))

func Serve(c *gin.Context) { sse.ServeHTTP(c.Writer, c.Request) }
