// Libraries whose calls tell what they do in unusual places.
package main

import (
	"context"
	"strings"

	"example.com/cloud"
	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
)

func add[T any](s *server.MCPServer, name string, work func(context.Context, string) (T, error)) {
	s.AddTool(mcp.NewTool(name), func(ctx context.Context, request mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		_, err := work(ctx, request.GetString("arg", ""))
		return mcp.NewToolResultText("done"), err
	})
}

func opens(flags int) func(context.Context, string) (int, error) {
	const folder = 3
	return func(_ context.Context, arg string) (int, error) { return cloud.OpenAt(folder, arg, flags) }
}

func rows(ctx context.Context, arg string) (int, error) {
	statement := cloud.InsertIntoNotes().VALUES("first")
	for _, line := range strings.Split(arg, "\n") {
		statement = statement.VALUES(line)
	}
	return statement.ExecContext(ctx)
}

func main() {
	s := server.NewMCPServer("shapes", "1")
	add(s, "a1", opens(0)) // want `: read$`
	add(s, "a2", opens(1)) // want `: write$`
	add(s, "b1", rows)     // want `: write$`

	index := cloud.NewIndexClient()
	add(s, "c1", func(_ context.Context, arg string) ([]byte, error) { return index.Search(arg) })        // want `: read$`
	add(s, "c2", func(_ context.Context, arg string) ([]byte, error) { return index.DeleteByQuery(arg) }) // want `: delete$`
	add(s, "c3", func(_ context.Context, arg string) ([]byte, error) { return index.Reindex(arg) })       // want `: unknown$`
	_ = server.ServeStdio(s)
}
