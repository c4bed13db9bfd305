// Command ledger serves the invoices of a billing database.
package main

import (
	"context"
	"database/sql"
	"log"
	"os"
	"strings"

	_ "github.com/lib/pq"
	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
)

type app struct {
	db        *sql.DB
	canModify bool
}

func reply(s string, err error) (*mcp.CallToolResult, error) {
	if err != nil {
		return mcp.NewToolResultError(err.Error()), nil
	}
	return mcp.NewToolResultText(s), nil
}

func (a *app) visible(_ context.Context, tools []mcp.Tool) []mcp.Tool {
	if a.canModify {
		return tools
	}
	var kept []mcp.Tool
	for _, t := range tools {
		if !strings.HasPrefix(t.Name, "admin_") {
			kept = append(kept, t)
		}
	}
	return kept
}

func (a *app) balance() (mcp.Tool, server.ToolHandlerFunc) {
	return mcp.NewTool("ledger_balance", mcp.WithDescription("Show an invoice's balance."), mcp.WithString("id")),
		func(ctx context.Context, r mcp.CallToolRequest) (*mcp.CallToolResult, error) {
			id := r.GetString("id", "")
			if _, err := a.db.ExecContext(ctx, "INSERT INTO audit_log (action, subject) VALUES ('balance', $1)", id); err != nil {
				log.Print(err)
			}
			var v string
			err := a.db.QueryRowContext(ctx, "SELECT balance FROM invoices WHERE id = $1", id).Scan(&v)
			return reply(v, err)
		}
}

func (a *app) scalar() (mcp.Tool, server.ToolHandlerFunc) {
	return mcp.NewTool("ledger_scalar", mcp.WithDescription("Run a query that gives one value."), mcp.WithString("sql"), mcp.WithReadOnlyHintAnnotation(true)),
		func(ctx context.Context, r mcp.CallToolRequest) (*mcp.CallToolResult, error) {
			var v string
			err := a.db.QueryRowContext(ctx, r.GetString("sql", "")).Scan(&v)
			return reply(v, err)
		}
}

func (a *app) void() (mcp.Tool, server.ToolHandlerFunc) {
	return mcp.NewTool("admin_void_invoice", mcp.WithDescription("Void an invoice."), mcp.WithString("id")),
		func(ctx context.Context, r mcp.CallToolRequest) (*mcp.CallToolResult, error) {
			_, err := a.db.ExecContext(ctx, "UPDATE invoices SET status = 'void' WHERE id = $1", r.GetString("id", ""))
			return reply("voided", err)
		}
}

func (a *app) purge() (mcp.Tool, server.ToolHandlerFunc) {
	return mcp.NewTool("admin_purge_drafts", mcp.WithDescription("Delete draft invoices.")),
		func(ctx context.Context, _ mcp.CallToolRequest) (*mcp.CallToolResult, error) {
			_, err := a.db.ExecContext(ctx, "DELETE FROM invoices WHERE status = 'draft'")
			return reply("purged", err)
		}
}

func (a *app) settle() (mcp.Tool, server.ToolHandlerFunc) {
	return mcp.NewTool("admin_settle_invoice", mcp.WithDescription("Mark an invoice paid."), mcp.WithString("id")),
		func(ctx context.Context, r mcp.CallToolRequest) (*mcp.CallToolResult, error) {
			if !a.canModify {
				return mcp.NewToolResultError("writes are disabled"), nil
			}
			_, err := a.db.ExecContext(ctx, "UPDATE invoices SET status = 'paid' WHERE id = $1", r.GetString("id", ""))
			return reply("settled", err)
		}
}

func (a *app) closeAccount() (mcp.Tool, server.ToolHandlerFunc) {
	return mcp.NewTool("ledger_close_account", mcp.WithDescription("Delete an account."), mcp.WithString("id")),
		func(ctx context.Context, r mcp.CallToolRequest) (*mcp.CallToolResult, error) {
			_, err := a.db.ExecContext(ctx, "DELETE FROM accounts WHERE id = $1", r.GetString("id", ""))
			return reply("closed", err)
		}
}

func main() {
	db, err := sql.Open("postgres", os.Getenv("LEDGER_DSN"))
	if err != nil {
		log.Fatal(err)
	}
	a := &app{db: db, canModify: os.Getenv("LEDGER_ALLOW_WRITES") == "true"}
	s := server.NewMCPServer("ledger", "1.0.0", server.WithToolFilter(a.visible)) // want `only-hidden: .*tool "admin_purge_drafts"`
	s.AddTool(a.balance())
	s.AddTool(a.scalar())
	s.AddTool(a.void())
	s.AddTool(a.purge())
	s.AddTool(a.settle())
	s.AddTool(a.closeAccount())
	if !a.canModify {
		s.DeleteTools("ledger_close_account")
	}
	if err := server.ServeStdio(s); err != nil {
		log.Fatal(err)
	}
}
