// Package tools holds the tools of pgops.
package tools

import (
	"errors"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

var errReadOnly = errors.New("the server runs in read-only mode")

type Tools struct {
	pool     *pgxpool.Pool
	readOnly bool
	maxRows  int
}

type Option func(*Tools)

func WithReadOnly(on bool) Option { return func(t *Tools) { t.readOnly = on } }
func WithMaxRows(n int) Option    { return func(t *Tools) { t.maxRows = n } }

func New(pool *pgxpool.Pool, opts ...Option) *Tools {
	t := &Tools{pool: pool, maxRows: 100}
	for _, opt := range opts {
		opt(t)
	}
	return t
}

func (t *Tools) Register(s *mcp.Server) {
	mcp.AddTool(s, &mcp.Tool{Name: "pg_query", Description: "Run a query and return its rows."}, t.query)
	mcp.AddTool(s, &mcp.Tool{Name: "pg_export_csv", Description: "Run a query and return its rows as CSV."}, t.exportCSV)
	mcp.AddTool(s, &mcp.Tool{Name: "pg_explain", Description: "Show a statement's plan with real timings."}, t.explain)
	mcp.AddTool(s, &mcp.Tool{Name: "pg_buffer_usage", Description: "Show the buffers that a statement touches."}, t.bufferUsage)
	mcp.AddTool(s, &mcp.Tool{Name: "pg_execute", Description: "Run one statement and return its command tag."}, t.execute)
	mcp.AddTool(s, &mcp.Tool{Name: "pg_run_script", Description: "Run a script and return the last command tag."}, t.runScript)
	mcp.AddTool(s, &mcp.Tool{Name: "pg_prune_jobs", Description: "Remove finished rows from the job queue."}, t.pruneJobs) // want `still-writes: .*tool "pg_prune_jobs"`
	mcp.AddTool(s, &mcp.Tool{Name: "pg_prune_sessions", Description: "Remove expired sessions."}, t.pruneSessions)
}

type sqlInput struct {
	SQL string `json:"sql" jsonschema:"the SQL text"`
}

type table struct {
	Columns []string `json:"columns"`
	Rows    [][]any  `json:"rows"`
}

type textOutput struct {
	Text string `json:"text"`
}

func collect(rows pgx.Rows, limit int) (table, error) {
	defer rows.Close()
	var out table
	for _, f := range rows.FieldDescriptions() {
		out.Columns = append(out.Columns, f.Name)
	}
	for len(out.Rows) < limit && rows.Next() {
		values, err := rows.Values()
		if err != nil {
			return table{}, err
		}
		out.Rows = append(out.Rows, values)
	}
	return out, rows.Err()
}
