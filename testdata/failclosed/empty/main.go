// Secrets and keys that may be empty.
package main

import (
	"crypto/sha256"
	"crypto/subtle"
	"net/http"
	"os"

	"github.com/gin-gonic/gin"
	"github.com/golang-jwt/jwt/v5"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

func main() {
	r := gin.New()
	r.Any("/plain", plain, gin.WrapH(goHandler()))
	r.Any("/hashed", hashed(os.Getenv("HASHED")), gin.WrapH(goHandler()))
	r.Any("/signed", signed([]byte(os.Getenv("JWT_KEY"))), gin.WrapH(goHandler()))
	r.Any("/present", present, gin.WrapH(goHandler()))
	r.Run()
}

func plain(c *gin.Context) {
	if c.GetHeader("X-API-Key") != os.Getenv("KEY") { // want `empty-token: MCP endpoint /plain accepts an empty token when \$KEY is unset`
		c.AbortWithStatus(http.StatusUnauthorized)
	}
}

func hashed(secret string) gin.HandlerFunc {
	want := sha256.Sum256([]byte(secret))
	return func(c *gin.Context) {
		got := sha256.Sum256([]byte(c.Query("token")))
		if subtle.ConstantTimeCompare(got[:], want[:]) != 1 { // want `empty-token: MCP endpoint /hashed .*\$HASHED`
			c.AbortWithStatus(http.StatusUnauthorized)
		}
	}
}

func signed(key []byte) gin.HandlerFunc {
	return func(c *gin.Context) {
		_, err := jwt.Parse(c.GetHeader("Authorization"), func(*jwt.Token) (any, error) {
			return key, nil // want `empty-key: MCP endpoint /signed verifies tokens with an empty key when \$JWT_KEY is unset`
		})
		if err != nil {
			c.AbortWithStatus(http.StatusUnauthorized)
		}
	}
}

// With the secret unset, this one refuses everyone.
func present(c *gin.Context) {
	if key := c.GetHeader("X-API-Key"); key == "" || key != os.Getenv("OTHER_KEY") {
		c.AbortWithStatus(http.StatusUnauthorized)
	}
}

func goHandler() http.Handler {
	tools := sdk.NewServer(&sdk.Implementation{Name: "notes"}, nil)
	return sdk.NewStreamableHTTPHandler(func(*http.Request) *sdk.Server { return tools }, nil)
}
