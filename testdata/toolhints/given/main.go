package main

import (
	"context"
	"database/sql"
	"os/exec"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

func add(s *mcp.Server, name string, work func(context.Context, string)) {
	mcp.AddTool(s, &mcp.Tool{Name: name, Annotations: &mcp.ToolAnnotations{ReadOnlyHint: true}},
		func(ctx context.Context, _ *mcp.CallToolRequest, in struct{ Text string }) (*mcp.CallToolResult, any, error) {
			if in.Text != "" {
				work(ctx, in.Text)
			}
			return nil, nil, nil
		})
}

func inTransaction(db *sql.DB) func(context.Context, string) {
	return func(ctx context.Context, text string) {
		tx, _ := db.BeginTx(ctx, &sql.TxOptions{ReadOnly: true})
		tx.Query(text)
	}
}

func main() {
	lite, _ := sql.Open("sqlite", "notes.db")
	pg, _ := sql.Open("pgx", "")
	s := mcp.NewServer(&mcp.Implementation{Name: "notes"}, nil)
	add(s, "a", func(_ context.Context, text string) { lite.Query(strings.TrimSpace(text)) })  // want `read-only-writes: tool "a" .*runs whatever its caller gives`
	add(s, "b", inTransaction(lite))                                                           // want `read-only-writes: tool "b"`
	add(s, "c", func(_ context.Context, text string) { exec.Command("sh", "-c", text).Run() }) // want `read-only-writes: tool "c"`

	add(s, "first_word", func(_ context.Context, text string) { // want `read-only-writes: tool "first_word" .*such as "SELECT 1; DELETE FROM a"`
		if strings.HasPrefix(text, "SELECT") {
			lite.Query(text)
		}
	})
	add(s, "with", func(_ context.Context, text string) { // want `read-only-writes: tool "with" .*such as "WITH t AS`
		if word, _, _ := strings.Cut(strings.ToUpper(text), " "); (word == "SELECT" || word == "WITH") && !strings.Contains(text, ";") {
			pg.Query(text)
		}
	})

	// The driver enforces the first, and no change that was tried gets past the second.
	add(s, "d", inTransaction(pg))
	add(s, "e", func(_ context.Context, text string) {
		if strings.HasPrefix(text, "SELECT") && !strings.Contains(text, ";") {
			lite.Query(text)
		}
	})
	s.Run(context.Background(), &mcp.StdioTransport{})
}
