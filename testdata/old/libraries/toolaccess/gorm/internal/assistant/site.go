package assistant

import (
	"context"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"

	"example.com/libraries/toolaccess/gorm/internal/model"
	"example.com/libraries/toolaccess/gorm/internal/planner"
	"example.com/libraries/toolaccess/gorm/internal/session"
)

func (a *Assistant) siteTools() []server.ServerTool {
	return []server.ServerTool{
		{
			Tool:    mcp.NewTool("get_destination", mcp.WithDescription("Show a destination."), number("destination_id")),
			Handler: a.getDestination,
		},
		{
			Tool:    mcp.NewTool("feature_destination", mcp.WithDescription("Put a destination on the front page."), number("destination_id"), mcp.WithBoolean("on")),
			Handler: a.featureDestination,
		},
		{
			Tool:    mcp.NewTool("add_destination", mcp.WithDescription("Add a destination to the catalogue."), text("name"), text("country")),
			Handler: adminOnly(a.addDestination),
		},
		{
			Tool:    mcp.NewTool("remove_destination", mcp.WithDescription("Remove a destination from the catalogue."), number("destination_id")),
			Handler: a.removeDestination,
		},
		{
			Tool:    mcp.NewTool("list_accounts", mcp.WithDescription("List the accounts of the site.")),
			Handler: a.listAccounts,
		},
		{
			Tool:    mcp.NewTool("suspend_account", mcp.WithDescription("Suspend an account."), number("user_id")),
			Handler: a.suspendAccount,
		},
	}
}

func (a *Assistant) getDestination(ctx context.Context, req mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	return result(a.Site.Destination(ctx, idArg(req, "destination_id")))
}

func (a *Assistant) featureDestination(ctx context.Context, req mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	if session.User(ctx).Suspended {
		return result(nil, planner.ErrDenied)
	}
	return result("updated", a.Site.Feature(ctx, idArg(req, "destination_id"), req.GetBool("on", true))) // want `skipped-permission: .*tool "feature_destination"`
}

func (a *Assistant) addDestination(ctx context.Context, req mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	return result(a.Site.AddDestination(ctx, req.GetString("name", ""), req.GetString("country", "")))
}

func (a *Assistant) removeDestination(ctx context.Context, req mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	if role := session.User(ctx).Role; role != model.RoleAdmin && role != model.RoleModerator {
		return result(nil, planner.ErrDenied)
	}
	return result("removed", a.Site.RemoveDestination(ctx, idArg(req, "destination_id"))) // want `skipped-permission: .*tool "remove_destination"`
}

func (a *Assistant) listAccounts(ctx context.Context, _ mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	return result(a.Site.Accounts(ctx)) // want `skipped-permission: .*tool "list_accounts"`
}

func (a *Assistant) suspendAccount(ctx context.Context, req mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	switch session.User(ctx).Role {
	case model.RoleAdmin:
		return result("suspended", a.Site.Suspend(ctx, idArg(req, "user_id")))
	default:
		return result(nil, planner.ErrDenied)
	}
}
