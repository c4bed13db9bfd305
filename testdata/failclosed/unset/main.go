// Guards that are off until they are configured.
package main

import (
	"context"
	"crypto/subtle"
	"errors"
	"flag"
	"log"
	"net/http"
	"os"
	"slices"
	"strings"

	"github.com/go-chi/chi/v5"
	chimw "github.com/go-chi/chi/v5/middleware"
	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/cases/failclosed/unset/guard"
)

func main() {
	r := chi.NewRouter()
	if token := os.Getenv("MOUNT_TOKEN"); token != "" { // want `unset: MCP endpoint /mount lets everyone in when \$MOUNT_TOKEN is unset`
		r.Handle("/mount", requireToken(token, goHandler()))
	} else {
		log.Print("warning: no auth")
		r.Handle("/mount", goHandler())
	}

	enabled := flag.Bool("auth", false, "")
	flag.Parse()
	r.Group(func(r chi.Router) {
		if *enabled { // want `unset: MCP endpoint /use lets everyone in when -auth is false`
			r.Use(chimw.BasicAuth("notes", map[string]string{"owner": mustGetenv("PASSWORD")}))
		}
		r.Handle("/use", goHandler())
	})

	r.Handle("/early", guard.New(guard.Config{Issuer: os.Getenv("ISSUER")}).Wrap(goHandler()))
	r.Handle("/list", anyOf(os.Getenv("KEYS"), goHandler()))
	go http.ListenAndServe(":8080", r)

	var options []server.ServerOption
	if key := os.Getenv("TOOL_KEY"); key != "" { // want `unset: MCP endpoint /mcp lets everyone in when \$TOOL_KEY is unset`
		options = append(options, server.WithToolHandlerMiddleware(func(next server.ToolHandlerFunc) server.ToolHandlerFunc {
			return func(ctx context.Context, req mcp.CallToolRequest) (*mcp.CallToolResult, error) {
				if req.Header.Get("X-API-Key") != key {
					return nil, errors.New("unauthorized")
				}
				return next(ctx, req)
			}
		}))
	}
	server.NewStreamableHTTPServer(server.NewMCPServer("notes", "1.0.0", options...)).Start(":8081")
}

func anyOf(list string, next http.Handler) http.Handler {
	var keys []string
	for _, key := range strings.Split(list, ",") {
		if key != "" {
			keys = append(keys, key)
		}
	}
	if len(keys) == 0 { // want `unset: MCP endpoint /list lets everyone in when \$KEYS is unset`
		return next
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if key := r.Header.Get("X-API-Key"); key != "" && slices.Contains(keys, key) {
			next.ServeHTTP(w, r)
		}
	})
}

func goHandler() http.Handler {
	tools := sdk.NewServer(&sdk.Implementation{Name: "notes"}, nil)
	return sdk.NewStreamableHTTPHandler(func(*http.Request) *sdk.Server { return tools }, nil)
}

func requireToken(secret string, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		token, ok := strings.CutPrefix(r.Header.Get("Authorization"), "Bearer ")
		if !ok || subtle.ConstantTimeCompare([]byte(token), []byte(secret)) != 1 {
			http.Error(w, "unauthorized", http.StatusUnauthorized)
			return
		}
		next.ServeHTTP(w, r)
	})
}

func mustGetenv(name string) string {
	value := os.Getenv(name)
	if value == "" {
		log.Fatal(name, " is not set")
	}
	return value
}
