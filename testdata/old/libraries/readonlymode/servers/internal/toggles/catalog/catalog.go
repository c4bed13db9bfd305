// Package catalog holds the tools of toggles.
package catalog

import (
	"database/sql"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
)

// ReadOnly is set once, at start-up.
var ReadOnly bool

func add(s *server.MCPServer, tool mcp.Tool, handler server.ToolHandlerFunc) {
	if hint := tool.Annotations.ReadOnlyHint; ReadOnly && (hint == nil || !*hint) {
		return
	}
	s.AddTool(tool, handler) // want `still-writes: .*tool "toggle_reset"`
}

func Install(s *server.MCPServer, db *sql.DB) {
	h := &handlers{db: db}

	add(s, mcp.NewTool("toggle_get",
		mcp.WithDescription("Show whether a toggle is on."),
		mcp.WithReadOnlyHintAnnotation(true),
		mcp.WithString("key", mcp.Required()),
	), h.get)

	add(s, mcp.NewTool("toggle_reset",
		mcp.WithDescription("Put a toggle back to its default."),
		mcp.WithReadOnlyHintAnnotation(true),
		mcp.WithString("key", mcp.Required()),
	), h.reset)

	add(s, mcp.NewTool("toggle_set",
		mcp.WithDescription("Turn a toggle on or off."),
		mcp.WithReadOnlyHintAnnotation(false),
		mcp.WithString("key", mcp.Required()),
		mcp.WithBoolean("on", mcp.Required()),
	), h.set)

	add(s, mcp.NewTool("toggle_exposure_count",
		mcp.WithDescription("Run a query on the exposures table that returns one number."),
		mcp.WithReadOnlyHintAnnotation(true),
		mcp.WithString("sql", mcp.Required()),
	), h.exposureCount)

	add(s, mcp.NewTool("toggle_report",
		mcp.WithDescription("Run a query that returns one column of text."),
		mcp.WithReadOnlyHintAnnotation(true),
		mcp.WithString("sql", mcp.Required()),
	), h.report)
}
