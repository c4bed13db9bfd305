// No other spelling gets to these endpoints, or their guards allow for it.
package main

import (
	"net/http"
	"path"
	"strings"

	"github.com/gin-gonic/gin"
	"github.com/go-chi/chi/v5"
	"github.com/go-chi/chi/v5/middleware"
	"github.com/gofiber/fiber/v3"
	"github.com/gofiber/fiber/v3/middleware/adaptor"
	"github.com/gorilla/mux"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

func isHealth(r *http.Request) bool { return r.URL.Path == "/health" }

func health(http.ResponseWriter, *http.Request) {}

func main() {
	cleaned := chi.NewRouter()
	cleaned.Use(middleware.CleanPath)
	cleaned.Handle("/mcp", handler())
	go http.ListenAndServe(":8080", unless(func(r *http.Request) bool { return strings.HasPrefix(path.Clean(r.URL.Path), "/public/") }, cleaned))

	rest := http.NewServeMux()
	rest.HandleFunc("/health", health)
	rest.Handle("/", handler())
	go http.ListenAndServe(":8081", unless(isHealth, rest))

	answered := handler()
	go http.ListenAndServe(":8082", unless(isHealth, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !isHealth(r) {
			answered.ServeHTTP(w, r)
		}
	})))

	// The exemption is of another path than the one that is left after stripping.
	stripped := http.NewServeMux()
	stripped.Handle("/mcp", handler())
	go http.ListenAndServe(":8083", unless(func(r *http.Request) bool { return r.URL.Path == "/mcp" }, http.StripPrefix("/api", stripped)))

	preflight := mux.NewRouter()
	shared := handler()
	preflight.Handle("/mcp", shared).Methods(http.MethodOptions)
	preflight.Handle("/mcp", unless(isHealth, shared)).Methods(http.MethodPost)
	go http.ListenAndServe(":8084", preflight)

	// The guard goes by the route's pattern, and also covers the fallback that was set before it.
	engine := gin.New()
	engine.NoRoute(gin.WrapH(handler()))
	engine.Use(func(c *gin.Context) {
		if !strings.HasSuffix(c.FullPath(), ".css") && c.GetHeader("Authorization") != "Bearer 0123456789abcdef" {
			c.AbortWithStatus(http.StatusUnauthorized)
		}
	})
	engine.Any("/mcp/*rest", gin.WrapH(handler()))
	go engine.Run(":8085")

	app := fiber.New()
	app.Use(func(c fiber.Ctx) error {
		if strings.EqualFold(strings.TrimRight(c.Path(), "/"), "/mcp") && c.Get("Authorization") != "Bearer 0123456789abcdef" {
			return fiber.ErrUnauthorized
		}
		return c.Next()
	})
	app.All("/mcp", adaptor.HTTPHandler(handler()))
	app.Listen(":8086")
}

func unless(public func(*http.Request) bool, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !public(r) && r.Header.Get("Authorization") != "Bearer 0123456789abcdef" {
			http.Error(w, "unauthorized", http.StatusUnauthorized)
			return
		}
		next.ServeHTTP(w, r)
	})
}

func handler() http.Handler {
	tools := mcp.NewServer(&mcp.Implementation{Name: "notes"}, nil)
	return mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return tools }, nil)
}
