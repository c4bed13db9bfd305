// Loose matches are reported under audit too; other entries are not.
package main

import (
	"net/http"
	"strings"
	"sync"

	"github.com/gin-gonic/gin"
	"github.com/mark3labs/mcp-go/server"
)

var prefixes = []string{
	"/mcp", // want `loose-match: public path "/mcp" is matched loosely, so /mcp-admin skips`
	"/static/",
	"/.well-known/oauth-protected-resource",
}

func main() {
	r := gin.New()
	r.Use(session)
	r.Any("/mcp", gin.WrapH(server.NewStreamableHTTPServer(newTools())))
	r.Run()
}

func session(c *gin.Context) {
	path := c.Request.URL.Path
	for _, prefix := range prefixes {
		if strings.HasPrefix(path, prefix) {
			return
		}
	}
	if rest, ok := strings.CutPrefix(path, "/docs"); ok && (rest == "" || rest[0] == '/') {
		return
	}
	switch {
	case path == "/login":
	case strings.Contains(path, "/health"): // want `loose-match: public path "/health" .* /admin/health`
	case strings.HasSuffix(path, ".css"): // want `loose-match: public path ".css"`
	case !signedIn(c.Request):
		c.AbortWithStatus(http.StatusUnauthorized)
	}
}

func newTools() *server.MCPServer { return server.NewMCPServer("notes", "1.0.0") }

var sessions sync.Map

func signedIn(r *http.Request) bool {
	cookie, err := r.Cookie("session")
	if err != nil {
		return false
	}
	_, ok := sessions.Load(cookie.Value)
	return ok
}
