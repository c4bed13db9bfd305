package tools

import (
	"context"
	"encoding/csv"
	"fmt"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

func (t *Tools) txOptions() pgx.TxOptions {
	opts := pgx.TxOptions{AccessMode: pgx.ReadWrite}
	if t.readOnly {
		opts.AccessMode = pgx.ReadOnly
	}
	return opts
}

func (t *Tools) query(ctx context.Context, _ *mcp.CallToolRequest, in sqlInput) (*mcp.CallToolResult, table, error) {
	var out table
	err := pgx.BeginTxFunc(ctx, t.pool, t.txOptions(), func(tx pgx.Tx) error {
		rows, err := tx.Query(ctx, in.SQL)
		if err != nil {
			return err
		}
		out, err = collect(rows, t.maxRows)
		return err
	})
	return nil, out, err
}

func (t *Tools) exportCSV(ctx context.Context, _ *mcp.CallToolRequest, in sqlInput) (*mcp.CallToolResult, textOutput, error) {
	tx, err := t.pool.BeginTx(ctx, pgx.TxOptions{IsoLevel: pgx.RepeatableRead, AccessMode: pgx.ReadOnly})
	if err != nil {
		return nil, textOutput{}, err
	}
	defer tx.Rollback(ctx)

	rows, err := t.pool.Query(ctx, in.SQL) // want `given-statement: .*tool "pg_export_csv"`
	if err != nil {
		return nil, textOutput{}, err
	}
	defer rows.Close()

	var buf strings.Builder
	w := csv.NewWriter(&buf)
	for rows.Next() {
		values, err := rows.Values()
		if err != nil {
			return nil, textOutput{}, err
		}
		record := make([]string, len(values))
		for i, v := range values {
			record[i] = fmt.Sprint(v)
		}
		if err := w.Write(record); err != nil {
			return nil, textOutput{}, err
		}
	}
	w.Flush()
	return nil, textOutput{buf.String()}, rows.Err()
}

func (t *Tools) explain(ctx context.Context, _ *mcp.CallToolRequest, in sqlInput) (*mcp.CallToolResult, textOutput, error) {
	var plan string
	err := t.pool.QueryRow(ctx, "EXPLAIN (ANALYZE, FORMAT JSON) "+in.SQL).Scan(&plan) // want `given-statement: .*tool "pg_explain"`
	return nil, textOutput{plan}, err
}

func (t *Tools) bufferUsage(ctx context.Context, _ *mcp.CallToolRequest, in sqlInput) (*mcp.CallToolResult, textOutput, error) {
	tx, err := t.pool.Begin(ctx)
	if err != nil {
		return nil, textOutput{}, err
	}
	defer tx.Rollback(ctx)
	if _, err := tx.Exec(ctx, "SET TRANSACTION READ ONLY"); err != nil {
		return nil, textOutput{}, err
	}
	var plan string
	err = tx.QueryRow(ctx, "EXPLAIN (ANALYZE, BUFFERS, FORMAT JSON) "+in.SQL).Scan(&plan)
	return nil, textOutput{plan}, err
}

func (t *Tools) execute(ctx context.Context, _ *mcp.CallToolRequest, in sqlInput) (*mcp.CallToolResult, textOutput, error) {
	if t.readOnly {
		return nil, textOutput{}, errReadOnly
	}
	tag, err := t.pool.Exec(ctx, in.SQL)
	return nil, textOutput{tag.String()}, err
}

func returnsRows(script string) bool {
	words := strings.Fields(script)
	if len(words) == 0 {
		return false
	}
	switch strings.ToUpper(words[0]) {
	case "SELECT", "WITH", "SHOW", "TABLE", "VALUES":
		return true
	}
	return false
}

func (t *Tools) runScript(ctx context.Context, _ *mcp.CallToolRequest, in sqlInput) (*mcp.CallToolResult, textOutput, error) {
	if t.readOnly && !returnsRows(in.SQL) {
		return nil, textOutput{}, errReadOnly
	}
	conn, err := t.pool.Acquire(ctx)
	if err != nil {
		return nil, textOutput{}, err
	}
	defer conn.Release()
	tag, err := conn.Exec(ctx, in.SQL) // want `given-statement: .*tool "pg_run_script"`
	return nil, textOutput{tag.String()}, err
}
