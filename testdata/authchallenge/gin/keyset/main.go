package main

import (
	"log"
	"net/http"

	"github.com/MicahParks/keyfunc/v3"
	"github.com/gin-gonic/gin"
	"github.com/golang-jwt/jwt/v5"
	"github.com/mark3labs/mcp-go/server"
)

func main() {
	keys, _ := keyfunc.NewDefault([]string{"https://id.example/keys"})
	key := keys.Keyfunc
	r := gin.New()
	r.Use(func(c *gin.Context) {
		if _, err := jwt.Parse(c.GetHeader("Authorization"), key); err != nil {
			c.AbortWithStatusJSON(http.StatusUnauthorized, gin.H{"error": "sign in"}) // want `no-challenge: `
		}
	})
	r.POST("/mcp", gin.WrapH(server.NewStreamableHTTPServer(server.NewMCPServer("notes", "1")))) // want `no-metadata: `
	log.Fatal(r.Run(":8080"))
}
