// Guards behind the endpoint: in MCP middleware, in tool middleware and in every handler.
package main

import (
	"context"
	"errors"
	"log"
	"net/http"
	"os"
	"time"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

type (
	keyKey  struct{}
	userKey struct{}
	user    struct{ name string }
)

var secret = mustGetenv("SECRET")

func main() {
	official := sdk.NewServer(&sdk.Implementation{Name: "notes"}, nil)
	official.AddReceivingMiddleware(func(next sdk.MethodHandler) sdk.MethodHandler {
		return func(ctx context.Context, method string, req sdk.Request) (sdk.Result, error) {
			if method == "tools/call" && req.GetExtra().Header.Get("X-API-Key") != secret {
				return nil, errors.New("unauthorized")
			}
			return next(ctx, method, req)
		}
	})
	http.Handle("/official", sdk.NewStreamableHTTPHandler(func(*http.Request) *sdk.Server { return official }, nil))

	keep := server.WithHTTPContextFunc(func(ctx context.Context, r *http.Request) context.Context {
		return context.WithValue(ctx, keyKey{}, r.Header.Get("X-API-Key"))
	})
	wrapped := server.NewMCPServer("wrapped", "1.0.0", server.WithToolHandlerMiddleware(checked))
	wrapped.AddTool(mcp.NewTool("first"), now)
	http.Handle("/middleware", server.NewStreamableHTTPServer(wrapped, keep))

	hooks := &server.Hooks{}
	hooks.AddOnRequestInitialization(func(ctx context.Context, _, _ any) error {
		if ctx.Value(keyKey{}) != secret {
			return errors.New("unauthorized")
		}
		return nil
	})
	hooked := server.NewMCPServer("hooked", "1.0.0", server.WithHooks(hooks))
	hooked.AddTool(mcp.NewTool("sixth"), now)
	http.Handle("/hook", server.NewStreamableHTTPServer(hooked, keep))

	each := server.NewMCPServer("each", "1.0.0")
	each.AddTool(mcp.NewTool("second"), checked(now))
	each.AddTool(mcp.NewTool("third"), checked(now))
	http.Handle("/each", server.NewStreamableHTTPServer(each, keep))

	// The tool is seen with one route's context, and its guard holds for the other too.
	signedIn := server.NewMCPServer("signed-in", "1.0.0")
	signedIn.AddTool(mcp.NewTool("seventh"), func(ctx context.Context, req mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		if ctx.Value(userKey{}) == nil {
			return mcp.NewToolResultError("unauthorized"), nil
		}
		return readNotes(ctx, req)
	})
	shared := server.NewStreamableHTTPServer(signedIn, server.WithHTTPContextFunc(func(ctx context.Context, r *http.Request) context.Context {
		if r.Header.Get("X-API-Key") != secret {
			return ctx
		}
		return context.WithValue(ctx, userKey{}, &user{"owner"})
	}))
	http.Handle("/shared", shared)
	http.Handle("/v2/shared", shared)

	some := server.NewMCPServer("some", "1.0.0")
	some.AddTool(mcp.NewTool("fourth"), checked(now))
	some.AddTool(mcp.NewTool("fifth"), readNotes)
	http.Handle("/some", server.NewStreamableHTTPServer(some, keep)) // want `every-interface: MCP endpoint /some`

	http.ListenAndServe(":8080", nil)
}

func checked(next server.ToolHandlerFunc) server.ToolHandlerFunc {
	return func(ctx context.Context, req mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		if key, _ := ctx.Value(keyKey{}).(string); key != secret {
			return mcp.NewToolResultError("unauthorized"), nil
		}
		return next(ctx, req)
	}
}

func now(context.Context, mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	return mcp.NewToolResultText(time.Now().String()), nil
}

func readNotes(context.Context, mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	notes, err := os.ReadFile("notes.txt")
	return mcp.NewToolResultText(string(notes)), err
}

func mustGetenv(name string) string {
	value := os.Getenv(name)
	if value == "" {
		log.Fatal(name, " is not set")
	}
	return value
}
