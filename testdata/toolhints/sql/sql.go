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

	// Housekeeping.
	add(s, "j", reads, exec("INSERT INTO audit_log(what) VALUES(?)"))
	add(s, "k", reads, exec("UPDATE notes SET view_count = view_count + 1, last_accessed_at = now() WHERE id = ?"))
	add(s, "l", reads, exec("DELETE FROM search_cache WHERE expires < now()"))
	add(s, "m", reads, exec("UPDATE accounts SET access_token = ?, expires_at = now()"))
	add(s, "n", reads, exec("CREATE TEMP TABLE picked AS SELECT * FROM notes"))
	add(s, "o", reads, func(ctx context.Context, arg string) error { return recordAudit(ctx, db, arg) })
	// It is not housekeeping if it changes more, erases the trail, or is what the tool is for.
	add(s, "p", reads, exec("UPDATE notes SET view_count = 0, title = ?"))                // want `read-only-writes: tool "p"`
	add(s, "q", reads, exec("DELETE FROM audit_log"))                                     // want `read-only-writes: tool "q"`
	add(s, "clear_cache", reads, exec("DELETE FROM search_cache"))                        // want `read-only-writes: tool "clear_cache"`
	add(s, "r", reads, exec("INSERT INTO audit_log VALUES(1); UPDATE notes SET title=?")) // want `read-only-writes: tool "r"`
	add(s, "s", reads, withAudit(db, exec("DELETE FROM notes")))                          // want `read-only-writes: tool "s"`
	add(s, "t", reads, withAudit(db, exec("INSERT INTO notes VALUES(?)")))                // want `read-only-writes: tool "t" .*INSERT notes`
	add(s, "u", reads, withAudit(db, query("SELECT 1")))

	// The caller's own statement is unknown, and a built one is known by its start.
	add(s, "v", reads, func(ctx context.Context, arg string) error { return exec(arg)(ctx, "") })
	add(s, "w", reads, func(ctx context.Context, arg string) error { // want `read-only-writes: tool "w"`
		return exec(fmt.Sprintf("DELETE FROM %s", arg))(ctx, "")
	})

	prepared, _ := db.Prepare("UPDATE notes SET title = ?")
	add(s, "x", reads, func(ctx context.Context, arg string) error { // want `read-only-writes: tool "x" .*Stmt.ExecContext \(UPDATE notes\)`
		_, err := prepared.ExecContext(ctx, arg)
		return err
	})

	add(s, "y", reads, inTransaction(db, &sql.TxOptions{ReadOnly: true}))
	add(s, "z", reads, inTransaction(db, nil)) // want `read-only-writes: tool "z"`
}

func inTransaction(db *sql.DB, options *sql.TxOptions) func(context.Context, string) error {
	return func(ctx context.Context, arg string) error {
		tx, err := db.BeginTx(ctx, options)
		if err != nil {
			return err
		}
		defer tx.Rollback()
		_, err = tx.ExecContext(ctx, "UPDATE notes SET title = ?", arg)
		return err
	}
}

func recordAudit(ctx context.Context, db *sql.DB, what string) error {
	_, err := db.ExecContext(ctx, "INSERT INTO events(what) VALUES(?)", what)
	return err
}

func withAudit(db *sql.DB, next func(context.Context, string) error) func(context.Context, string) error {
	return func(ctx context.Context, arg string) error {
		if _, err := db.ExecContext(ctx, "INSERT INTO calls(what) VALUES(?)", arg); err != nil {
			return err
		}
		return next(ctx, arg)
	}
}
