// Package assistant is the MCP server.
package assistant

import (
	"context"
	"encoding/json"
	"net/http"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"

	"example.com/libraries/toolaccess/gorm/internal/drafts"
	"example.com/libraries/toolaccess/gorm/internal/planner"
	"example.com/libraries/toolaccess/gorm/internal/repo"
	"example.com/libraries/toolaccess/gorm/internal/session"
)

type Assistant struct {
	Planner   *planner.Service
	Site      *planner.Site
	Trips     *repo.Trips
	Bookings  *repo.Bookings
	Journal   *repo.Journal
	Documents *repo.Documents
	Drafts    *drafts.Box
}

func (a *Assistant) Handler() http.Handler {
	s := server.NewMCPServer("wayfare", "0.9.2", server.WithToolCapabilities(false), server.WithRecovery())
	a.registerTrips(s)
	a.registerPersonal(s)
	s.AddTools(a.siteTools()...)
	return server.NewStreamableHTTPServer(s, server.WithStateLess(true))
}

func number(name string) mcp.ToolOption { return mcp.WithNumber(name, mcp.Required()) }
func text(name string) mcp.ToolOption   { return mcp.WithString(name, mcp.Required()) }

func idArg(req mcp.CallToolRequest, name string) uint { return uint(req.GetInt(name, 0)) }

func result(v any, err error) (*mcp.CallToolResult, error) {
	if err != nil {
		return mcp.NewToolResultError(err.Error()), nil
	}
	data, err := json.Marshal(v)
	if err != nil {
		return nil, err
	}
	return mcp.NewToolResultText(string(data)), nil
}

func adminOnly(next server.ToolHandlerFunc) server.ToolHandlerFunc {
	return func(ctx context.Context, req mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		if !session.User(ctx).IsAdmin() {
			return mcp.NewToolResultError("administrators only"), nil
		}
		return next(ctx, req)
	}
}
