package main

import (
	"context"
	"log"
	"net/http"
	"os"
	"strings"

	"github.com/gin-gonic/gin"
	"github.com/mark3labs/mcp-go/server"

	"example.com/cases/tokenaudience/libraries/verify"
)

func guard(v verify.Verifier) gin.HandlerFunc {
	return func(c *gin.Context) {
		if v.Verify(c.Request.Context(), strings.TrimPrefix(c.GetHeader("Authorization"), "Bearer ")) != nil {
			c.AbortWithStatus(http.StatusUnauthorized)
		}
	}
}

func main() {
	ctx := context.Background()
	required := os.Getenv("RESOURCE")
	if required == "" {
		log.Fatal("RESOURCE is not set")
	}
	optional := os.Getenv("AUDIENCE")
	handler := gin.WrapH(server.NewStreamableHTTPServer(server.NewMCPServer("notes", "1")))
	r := gin.New()
	r.POST("/oidc/off", guard(verify.OIDCOff(ctx)), handler)
	r.POST("/oidc/optional", guard(verify.OIDCIfSet(ctx, optional)), handler)
	r.POST("/oidc/required", guard(verify.OIDCIfSet(ctx, required)), handler)
	r.POST("/oidc/empty", guard(verify.OIDC(ctx, optional)), handler)
	r.POST("/oidc/hand", guard(verify.OIDCThenHand(ctx, required)), handler)
	r.POST("/oidc/unsigned", guard(verify.OIDCUnsigned(ctx)), handler)
	r.POST("/jwx/none", guard(verify.Func(verify.JWXNone)), handler)
	r.POST("/jwx/unsigned", guard(verify.Func(verify.JWXUnsigned)), handler)
	r.POST("/jwx/option", guard(verify.Func(verify.JWX)), handler)
	r.POST("/jwx/later", guard(verify.Func(verify.JWXLater)), handler)
	r.POST("/jose/none", guard(verify.Func(verify.JoseNone)), handler)
	r.POST("/jose/unsigned", guard(verify.Func(verify.JoseUnsigned)), handler)
	r.POST("/jose/optional", guard(verify.Jose{Audience: optional}), handler)
	r.POST("/jose/required", guard(verify.Jose{Audience: required}), handler)
	r.POST("/introspect/none", guard(verify.Func(verify.Active)), handler)
	r.POST("/introspect/required", guard(verify.Remote{Audience: required}), handler)
	r.POST("/hand/none", guard(verify.Func(verify.ByHand)), handler)
	log.Fatal(r.Run(":8080"))
}
