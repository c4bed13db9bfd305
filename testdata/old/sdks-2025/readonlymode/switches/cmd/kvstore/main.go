// Command kvstore serves a key-value store kept in files.
package main

import (
	"context"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
)

const dataDir = "data"

var readOnly bool

func file(r mcp.CallToolRequest, arg string) string {
	return filepath.Join(dataDir, filepath.Base(r.GetString(arg, ""))+".val")
}

func reply(s string, err error) (*mcp.CallToolResult, error) {
	if err != nil {
		return mcp.NewToolResultError(err.Error()), nil
	}
	return mcp.NewToolResultText(s), nil
}

func readersOnly(_ context.Context, tools []mcp.Tool) []mcp.Tool {
	return slices.DeleteFunc(slices.Clone(tools), func(t mcp.Tool) bool {
		return t.Annotations.ReadOnlyHint == nil || !*t.Annotations.ReadOnlyHint
	})
}

func writable(next server.ToolHandlerFunc) server.ToolHandlerFunc {
	return func(ctx context.Context, r mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		if readOnly {
			return mcp.NewToolResultError("the store is read-only"), nil
		}
		return next(ctx, r)
	}
}

func get(_ context.Context, r mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	data, err := os.ReadFile(file(r, "key"))
	return reply(string(data), err)
}

func put(_ context.Context, r mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	return reply("stored", os.WriteFile(file(r, "key"), []byte(r.GetString("value", "")), 0o600))
}

func move(_ context.Context, r mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	return reply("moved", os.Rename(file(r, "key"), file(r, "to")))
}

func unset(_ context.Context, r mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	return reply("removed", os.Remove(file(r, "key")))
}

func flush(context.Context, mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	return reply("flushed", os.RemoveAll(dataDir))
}

func main() {
	readOnly, _ = strconv.ParseBool(os.Getenv("KV_READONLY"))
	opts := []server.ServerOption{server.WithToolCapabilities(false)}
	if readOnly {
		opts = append(opts, server.WithToolFilter(readersOnly)) // want `only-hidden: .*tool "kv_put"`
	}
	s := server.NewMCPServer("kvstore", "1.0.0", opts...)
	key := mcp.WithString("key", mcp.Required())
	s.AddTool(mcp.NewTool("kv_get", mcp.WithDescription("Get a value."), key, mcp.WithReadOnlyHintAnnotation(true)), get)
	s.AddTool(mcp.NewTool("kv_put", mcp.WithDescription("Set a value."), key, mcp.WithString("value")), put)
	s.AddTool(mcp.NewTool("kv_move", mcp.WithDescription("Rename a key."), key, mcp.WithString("to")), writable(move))
	s.AddTools(
		server.ServerTool{Tool: mcp.NewTool("kv_unset", mcp.WithDescription("Remove a key."), key), Handler: unset},
		server.ServerTool{Tool: mcp.NewTool("kv_flush", mcp.WithDescription("Remove all keys.")), Handler: writable(flush)},
	)
	if err := server.ServeStdio(s); err != nil {
		log.Fatal(err)
	}
}
