package main

import (
	"context"
	"database/sql"
	"os"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

func add(s *mcp.Server, name, driver, source string, readOnly bool, statement string) {
	db, _ := sql.Open(driver, source)
	mcp.AddTool(s, &mcp.Tool{Name: name, Annotations: &mcp.ToolAnnotations{ReadOnlyHint: true}},
		func(ctx context.Context, _ *mcp.CallToolRequest, _ struct{}) (*mcp.CallToolResult, any, error) {
			tx, err := db.BeginTx(ctx, &sql.TxOptions{ReadOnly: readOnly})
			if err != nil {
				return nil, nil, err
			}
			defer tx.Commit()
			_, err = tx.ExecContext(ctx, statement)
			return nil, nil, err
		})
}

func main() {
	const wipe = "DELETE FROM notes"
	s := mcp.NewServer(&mcp.Implementation{Name: "notes"}, nil)
	add(s, "a", "pgx", "", true, wipe)
	add(s, "b", "pgx", "", false, wipe)                            // want `read-only-writes: tool "b"`
	add(s, "c", "pgx", "", true, "COMMIT; "+wipe)                  // want `read-only-writes: tool "c"`
	add(s, "d", "pgx", "", true, "SELECT pg_terminate_backend(1)") // want `read-only-writes: tool "d"`
	add(s, "e", os.Getenv("DRIVER"), "", true, wipe)               // want `read-only-writes: tool "e"`

	// SQLite's drivers ignore the option, and only a URI opens a file for reading.
	add(s, "f", "sqlite", "notes.db", true, wipe) // want `read-only-writes: tool "f"`
	add(s, "g", "sqlite", "file:notes.db?mode=ro", false, wipe)
	add(s, "h", "sqlite", "notes.db?mode=ro", false, wipe) // want `read-only-writes: tool "h"`
	s.Run(context.Background(), &mcp.StdioTransport{})
}
