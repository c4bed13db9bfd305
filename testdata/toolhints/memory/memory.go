package main

import (
	"context"
	"os"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
)

func add(s *server.MCPServer, name string, readOnly bool, work func(context.Context, string) error) {
	tool := mcp.NewTool(name, mcp.WithReadOnlyHintAnnotation(readOnly), mcp.WithDestructiveHintAnnotation(false))
	s.AddTool(tool, func(ctx context.Context, request mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		return mcp.NewToolResultText("done"), work(ctx, request.GetString("arg", ""))
	})
}

const reads, keeps = true, false

type store struct {
	notes, texts map[string]string
	seen         map[string]int
	calls        int
}

func (s *store) Delete(_ context.Context, id string) error {
	delete(s.notes, id)
	return nil
}

func (s *store) Create(_ context.Context, text string) error {
	s.notes[text] = text
	return nil
}

func (s *store) Load(_ context.Context, name string) error {
	s.calls++
	s.seen[name]++
	text, err := os.ReadFile(name)
	s.add(name, string(text))
	return err
}

func (s *store) add(name, text string) { s.texts[name] = text }

func main() {
	s := server.NewMCPServer("memory", "1.0.0")
	notes := &store{notes: map[string]string{}, texts: map[string]string{}, seen: map[string]int{}}
	add(s, "a", reads, notes.Create) // want `read-only-writes: tool "a" .*can write`
	add(s, "b", keeps, notes.Delete) // want `non-destructive-deletes: tool "b"`
	add(s, "c", keeps, notes.Create)
	add(s, "d", reads, notes.Load)
	add(s, "enable_toolset", reads, func(_ context.Context, name string) error {
		notes.seen[name] = 1
		return nil
	})
	server.ServeStdio(s)
}
