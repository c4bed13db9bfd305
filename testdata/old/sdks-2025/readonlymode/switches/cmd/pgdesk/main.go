// Command pgdesk is a console for a PostgreSQL database.
package main

import (
	"context"
	"database/sql"
	"errors"
	"flag"
	"log"
	"os"
	"strings"

	_ "github.com/lib/pq"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

type input struct {
	SQL string `json:"sql"`
}

type output struct {
	Rows [][]any `json:"rows,omitempty"`
}

type desk struct {
	db   *sql.DB
	mode string
}

var errReadOnly = errors.New("not allowed in readonly mode")

var reports = map[string]bool{
	"SELECT count(*) FROM orders":    true,
	"SELECT count(*) FROM customers": true,
}

func collect(rows *sql.Rows, err error) (output, error) {
	var out output
	if err != nil {
		return out, err
	}
	defer rows.Close()
	cols, err := rows.Columns()
	if err != nil {
		return out, err
	}
	for rows.Next() {
		vals, ptrs := make([]any, len(cols)), make([]any, len(cols))
		for i := range vals {
			ptrs[i] = &vals[i]
		}
		if err := rows.Scan(ptrs...); err != nil {
			return out, err
		}
		out.Rows = append(out.Rows, vals)
	}
	return out, rows.Err()
}

func (d *desk) query(ctx context.Context, q string) (output, error) {
	head := strings.ToUpper(strings.TrimSpace(q))
	if d.mode == "readonly" && !strings.HasPrefix(head, "SELECT") && !strings.HasPrefix(head, "WITH") {
		return output{}, errReadOnly
	}
	return collect(d.db.QueryContext(ctx, q)) // want `given-statement: .*tool "pg_query"`
}

func (d *desk) profile(ctx context.Context, q string) (output, error) {
	return collect(d.db.QueryContext(ctx, "EXPLAIN ANALYZE "+q)) // want `given-statement: .*tool "pg_profile"`
}

func (d *desk) snapshot(ctx context.Context, q string) (output, error) {
	tx, err := d.db.BeginTx(ctx, &sql.TxOptions{ReadOnly: d.mode == "readonly", Isolation: sql.LevelRepeatableRead})
	if err != nil {
		return output{}, err
	}
	defer tx.Rollback()
	stmt, err := tx.PrepareContext(ctx, q)
	if err != nil {
		return output{}, err
	}
	defer stmt.Close()
	out, err := collect(stmt.QueryContext(ctx))
	if err != nil {
		return out, err
	}
	return out, tx.Commit()
}

func (d *desk) report(ctx context.Context, q string) (output, error) {
	if d.mode == "readonly" && !reports[q] {
		return output{}, errReadOnly
	}
	return collect(d.db.QueryContext(ctx, q))
}

func (d *desk) execute(ctx context.Context, q string) (output, error) {
	_, err := d.db.ExecContext(ctx, q)
	return output{}, err
}

func add(s *mcp.Server, name, about string, run func(context.Context, string) (output, error)) {
	mcp.AddTool(s, &mcp.Tool{Name: name, Description: about}, func(ctx context.Context, _ *mcp.CallToolRequest, in input) (*mcp.CallToolResult, output, error) {
		out, err := run(ctx, in.SQL)
		return nil, out, err
	})
}

func main() {
	d := &desk{}
	flag.StringVar(&d.mode, "mode", "readwrite", "access mode: readonly or readwrite")
	flag.Parse()
	var err error
	if d.db, err = sql.Open("postgres", os.Getenv("DATABASE_URL")); err != nil {
		log.Fatal(err)
	}
	s := mcp.NewServer(&mcp.Implementation{Name: "pgdesk", Version: "1.0.0"}, nil)
	add(s, "pg_query", "Run a query.", d.query)
	add(s, "pg_profile", "Show the plan and timing of a query.", d.profile)
	add(s, "pg_snapshot", "Run a statement on a consistent snapshot.", d.snapshot)
	add(s, "pg_report", "Run a report query.", d.report)
	switch d.mode {
	case "readonly":
	case "readwrite":
		add(s, "pg_execute", "Run any statement.", d.execute)
	default:
		log.Fatalf("unknown mode %q", d.mode)
	}
	if err := s.Run(context.Background(), &mcp.StdioTransport{}); err != nil {
		log.Fatal(err)
	}
}
