// A guard that goes by the path has to agree with the routers on what that path is.
package main

import (
	"net/http"
	"strings"

	"github.com/go-chi/chi/v5"
	"github.com/go-chi/chi/v5/middleware"
	"github.com/gofiber/fiber/v3"
	"github.com/gofiber/fiber/v3/middleware/adaptor"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

func isPublic(r *http.Request) bool { return strings.HasPrefix(r.URL.Path, "/public/") }

func main() {
	cleaned := chi.NewRouter()
	cleaned.Use(middleware.CleanPath)
	cleaned.Handle("/mcp", handler()) // want `other-spelling: MCP endpoint /mcp also gets a request for /public/\.\./mcp,`
	go http.ListenAndServe("127.0.0.1:8080", unless(isPublic, cleaned))

	slashed := chi.NewRouter()
	slashed.Use(middleware.StripSlashes)
	slashed.Handle("/mcp", handler()) // want `other-spelling: .* for /mcp/,`
	go http.ListenAndServe("127.0.0.1:8081", unless(func(r *http.Request) bool { return r.URL.Path != "/mcp" }, slashed))

	queried := http.NewServeMux()
	queried.Handle("/mcp", handler()) // want `other-spelling: .* for /mcp\?\.css,`
	go http.ListenAndServe("127.0.0.1:8082", unless(func(r *http.Request) bool { return strings.HasSuffix(r.RequestURI, ".css") }, queried))

	// Only GET has a route of its own.
	rest := http.NewServeMux()
	rest.HandleFunc("GET /health", func(http.ResponseWriter, *http.Request) {})
	rest.Handle("/", handler()) // want `other-spelling: .* for /health,`
	go http.ListenAndServe("127.0.0.1:8083", unless(func(r *http.Request) bool { return r.URL.Path == "/health" }, rest))

	trimmed := http.NewServeMux()
	trimmed.Handle("/mcp", handler()) // want `other-spelling: .* for /public/mcp,`
	go http.ListenAndServe("127.0.0.1:8084", unless(isPublic, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		r.URL.Path = strings.TrimPrefix(r.URL.Path, "/public")
		trimmed.ServeHTTP(w, r)
	})))

	// The guard looks for a prefix that has been stripped by then.
	stripped := http.NewServeMux()
	stripped.Handle("/mcp", handler()) // want `no-guard: MCP endpoint /api/mcp`
	go http.ListenAndServe("127.0.0.1:8085", http.StripPrefix("/api", unless(func(r *http.Request) bool { return !strings.HasPrefix(r.URL.Path, "/api/") }, stripped)))

	app := fiber.New()
	app.Use(func(c fiber.Ctx) error {
		if strings.HasPrefix(c.Path(), "/mcp") && c.Get("Authorization") != "Bearer 0123456789abcdef" {
			return fiber.ErrUnauthorized
		}
		return c.Next()
	})
	app.All("/mcp", adaptor.HTTPHandler(handler())) // want `other-spelling: .* for /MCP,`
	app.Listen("127.0.0.1:8086")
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
