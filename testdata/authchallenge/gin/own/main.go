package main

import (
	"log"
	"net/http"
	"os"

	"github.com/gin-gonic/gin"
	"github.com/golang-jwt/jwt/v5"
	"github.com/mark3labs/mcp-go/server"
)

func main() {
	// The app signs these tokens itself, at its own login.
	key := func(*jwt.Token) (any, error) { return []byte(os.Getenv("SECRET")), nil }
	r := gin.New()
	r.Use(func(c *gin.Context) {
		if _, err := jwt.Parse(c.GetHeader("Authorization"), key); err != nil {
			c.AbortWithStatusJSON(http.StatusUnauthorized, gin.H{"error": "sign in"})
		}
	})
	r.POST("/mcp", gin.WrapH(server.NewStreamableHTTPServer(server.NewMCPServer("notes", "1"))))
	log.Fatal(r.Run(":8080"))
}
