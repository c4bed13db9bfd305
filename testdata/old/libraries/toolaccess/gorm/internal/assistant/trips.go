package assistant

import (
	"context"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"

	"example.com/libraries/toolaccess/gorm/internal/session"
)

func (a *Assistant) registerTrips(s *server.MCPServer) {
	s.AddTool(mcp.NewTool("get_trip", mcp.WithDescription("Show a trip with its stops."), number("trip_id")), a.getTrip)
	s.AddTool(mcp.NewTool("duplicate_trip", mcp.WithDescription("Start a new trip from an existing one."), number("trip_id")), a.duplicateTrip)
	s.AddTool(mcp.NewTool("delete_trip", mcp.WithDescription("Delete a trip."), number("trip_id"),
		mcp.WithString("role", mcp.Enum("member", "moderator", "admin"))), a.deleteTrip)
	s.AddTool(mcp.NewTool("share_trip", mcp.WithDescription("Share a trip with another traveller."), number("trip_id"), number("user_id"),
		mcp.WithString("role", mcp.Enum("viewer", "editor"))), mcp.NewTypedToolHandler(a.shareTrip))
	s.AddTool(mcp.NewTool("add_stop", mcp.WithDescription("Add a stop to a trip."), number("trip_id"), text("place"), number("nights")), a.addStop)
	s.AddTool(mcp.NewTool("remove_stop", mcp.WithDescription("Remove a stop from a trip."), number("trip_id"), number("stop_id")), a.removeStop)
	s.AddTool(mcp.NewTool("set_stop_nights", mcp.WithDescription("Change the length of a stop."), number("trip_id"), number("stop_id"), number("nights")), a.setStopNights)
}

func (a *Assistant) getTrip(ctx context.Context, req mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	return result(a.Trips.Visible(ctx, session.User(ctx).ID, idArg(req, "trip_id")))
}

func (a *Assistant) duplicateTrip(ctx context.Context, req mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	return result(a.Planner.Duplicate(ctx, session.User(ctx), idArg(req, "trip_id")))
}

func (a *Assistant) deleteTrip(ctx context.Context, req mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	u := session.User(ctx)
	role := req.GetString("role", u.Role)
	return result("deleted", a.Planner.Delete(ctx, u.ID, role, idArg(req, "trip_id")))
}

type shareArgs struct {
	TripID uint   `json:"trip_id"`
	UserID uint   `json:"user_id"`
	Role   string `json:"role"`
}

func (a *Assistant) shareTrip(ctx context.Context, _ mcp.CallToolRequest, args shareArgs) (*mcp.CallToolResult, error) {
	return result("shared", a.Planner.Share(ctx, session.User(ctx), args.TripID, args.UserID, args.Role == "editor"))
}

func (a *Assistant) addStop(ctx context.Context, req mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	place, err := req.RequireString("place")
	if err != nil {
		return result(nil, err)
	}
	return result(a.Planner.AddStop(ctx, session.User(ctx), idArg(req, "trip_id"), place, req.GetInt("nights", 1)))
}

func (a *Assistant) removeStop(ctx context.Context, req mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	return result("removed", a.Planner.RemoveStop(ctx, session.User(ctx), idArg(req, "trip_id"), idArg(req, "stop_id")))
}

func (a *Assistant) setStopNights(ctx context.Context, req mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	err := a.Planner.SetNights(ctx, session.User(ctx), idArg(req, "trip_id"), idArg(req, "stop_id"), req.GetInt("nights", 1))
	return result("updated", err)
}
