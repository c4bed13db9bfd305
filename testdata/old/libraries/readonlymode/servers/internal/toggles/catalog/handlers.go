package catalog

import (
	"context"
	"database/sql"
	"log"
	"regexp"
	"strconv"
	"strings"

	"github.com/mark3labs/mcp-go/mcp"
)

type handlers struct{ db *sql.DB }

func (h *handlers) get(ctx context.Context, req mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	key := req.GetString("key", "")
	var on bool
	if err := h.db.QueryRowContext(ctx, `SELECT enabled FROM toggles WHERE key = $1`, key).Scan(&on); err != nil {
		return nil, err
	}
	if _, err := h.db.ExecContext(ctx, `INSERT INTO audit_log (action, subject) VALUES ('get', $1)`, key); err != nil {
		log.Print(err)
	}
	return mcp.NewToolResultText(strconv.FormatBool(on)), nil
}

func (h *handlers) reset(ctx context.Context, req mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	var on bool
	err := h.db.QueryRowContext(ctx,
		`UPDATE toggles SET enabled = default_enabled WHERE key = $1 RETURNING enabled`, req.GetString("key", "")).Scan(&on)
	if err != nil {
		return nil, err
	}
	return mcp.NewToolResultText(strconv.FormatBool(on)), nil
}

func (h *handlers) set(ctx context.Context, req mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	_, err := h.db.ExecContext(ctx, `UPDATE toggles SET enabled = $2 WHERE key = $1`, req.GetString("key", ""), req.GetBool("on", false))
	if err != nil {
		return nil, err
	}
	return mcp.NewToolResultText("saved"), nil
}

func (h *handlers) exposureCount(ctx context.Context, req mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	tx, err := h.db.BeginTx(ctx, &sql.TxOptions{ReadOnly: ReadOnly})
	if err != nil {
		return nil, err
	}
	defer tx.Rollback()
	var n int64
	if err := tx.QueryRowContext(ctx, req.GetString("sql", "")).Scan(&n); err != nil {
		return mcp.NewToolResultError(err.Error()), nil
	}
	return mcp.NewToolResultText(strconv.FormatInt(n, 10)), tx.Commit()
}

var modifying = regexp.MustCompile(`(?i)^\s*(insert|update|delete|merge|drop|alter|create|truncate|grant)\b`)

func (h *handlers) report(ctx context.Context, req mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	query := req.GetString("sql", "")
	if ReadOnly && modifying.MatchString(query) {
		return mcp.NewToolResultError("only queries are allowed"), nil
	}
	rows, err := h.db.QueryContext(ctx, query) // want `given-statement: .*tool "toggle_report"`
	if err != nil {
		return mcp.NewToolResultError(err.Error()), nil
	}
	defer rows.Close()
	var lines []string
	for rows.Next() {
		var line string
		if err := rows.Scan(&line); err != nil {
			return nil, err
		}
		lines = append(lines, line)
	}
	return mcp.NewToolResultText(strings.Join(lines, "\n")), rows.Err()
}
