package sql

import (
	"context"
	"database/sql"
	"fmt"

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

func Register(s *server.MCPServer, db *sql.DB) {
	exec := func(statement string) func(context.Context, string) error {
		return func(ctx context.Context, arg string) error {
			_, err := db.ExecContext(ctx, statement, arg)
			return err
		}
	}
	query := func(statement string) func(context.Context, string) error {
		return func(ctx context.Context, arg string) error { return db.QueryRowContext(ctx, statement, arg).Err() }
	}

	add(s, "a", reads, exec("UPDATE notes SET title = ?"))                                               // want `read-only-writes: tool "a" is marked read-only but can write through sql.DB.ExecContext \(UPDATE notes\)`
	add(s, "b", reads, query("-- name: Add :one\nINSERT INTO notes(a) VALUES($1) RETURNING id"))         // want `read-only-writes: tool "b" .*INSERT notes`
	add(s, "c", reads, query("WITH gone AS (DELETE FROM notes RETURNING id) SELECT count(*) FROM gone")) // want `read-only-writes: tool "c" .*can delete`
	add(s, "d", reads, query("SELECT 'DELETE', updated FROM notes FOR UPDATE"))
	add(s, "e", reads, exec("SET statement_timeout = 5"))

	add(s, "f", keeps, exec("DELETE FROM notes WHERE id = ?")) // want `non-destructive-deletes: tool "f"`
	add(s, "g", keeps, exec("TRUNCATE notes"))                 // want `non-destructive-deletes: tool "g"`
	add(s, "h", keeps, exec("drop table notes"))               // want `non-destructive-deletes: tool "h"`
	add(s, "i", keeps, exec("UPDATE notes SET deleted = true"))

	// The caller's own statement is unknown where an importer opens the database, and a built one is known by its start.
	add(s, "v", reads, func(ctx context.Context, arg string) error { return exec(arg)(ctx, "") })
	add(s, "w", reads, func(ctx context.Context, arg string) error { // want `read-only-writes: tool "w"`
		return exec(fmt.Sprintf("DELETE FROM %s", arg))(ctx, "")
	})

	prepared, _ := db.Prepare("UPDATE notes SET title = ?")
	add(s, "x", reads, func(ctx context.Context, arg string) error { // want `read-only-writes: tool "x" .*Stmt.ExecContext \(UPDATE notes\)`
		_, err := prepared.ExecContext(ctx, arg)
		return err
	})

	// Blanking what someone wrote loses it.
	add(s, "y", keeps, exec("UPDATE notes SET body = '' WHERE id = ?")) // want `non-destructive-deletes: tool "y" .*UPDATE notes`
	add(s, "z", reads, query("SELECT pg_terminate_backend($1)"))        // want `read-only-writes: tool "z" .*SELECT pg_terminate_backend`
}
