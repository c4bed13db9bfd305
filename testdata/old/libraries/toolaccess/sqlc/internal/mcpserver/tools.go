// Package mcpserver exposes StudioHub to assistants.
package mcpserver

import (
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"net/http"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"

	"example.com/libraries/toolaccess/sqlc/internal/auth"
	"example.com/libraries/toolaccess/sqlc/internal/service"
)

type tools struct{ svc *service.Services }

func num(name string) mcp.ToolOption { return mcp.WithNumber(name, mcp.Required()) }
func str(name string) mcp.ToolOption { return mcp.WithString(name, mcp.Required()) }

func NewHandler(svc *service.Services) http.Handler {
	t := &tools{svc: svc}
	s := server.NewMCPServer("studiohub", "1.4.0", server.WithToolCapabilities(false), server.WithRecovery())

	s.AddTool(mcp.NewTool("list_projects", mcp.WithDescription("List a studio's active projects."), num("studio_id")), mcp.NewTypedToolHandler(t.listProjects))
	s.AddTool(mcp.NewTool("archive_project", mcp.WithDescription("Archive a project."), num("project_id")), t.archiveProject)
	s.AddTool(mcp.NewTool("add_task", mcp.WithDescription("Add a task to a project."), num("project_id"), str("title")), t.addTask)
	s.AddTool(mcp.NewTool("add_comment", mcp.WithDescription("Comment on a project."), num("project_id"), str("body")), t.addComment)
	s.AddTool(mcp.NewTool("set_task_status", mcp.WithDescription("Move a task on the board."), num("project_id"), num("task_id"), str("status")), mcp.NewTypedToolHandler(t.setTaskStatus))
	s.AddTool(mcp.NewTool("rename_task", mcp.WithDescription("Rename a task."), num("project_id"), num("task_id"), str("title")), mcp.NewTypedToolHandler(t.renameTask))
	s.AddTool(mcp.NewTool("list_assigned_tasks", mcp.WithDescription("List tasks assigned to a colleague."), num("user_id")), t.listAssignedTasks)

	s.AddTool(mcp.NewTool("get_client", mcp.WithDescription("Show a client."), num("client_id")), t.getClient)
	s.AddTool(mcp.NewTool("search_clients", mcp.WithDescription("Find clients by name or email."), str("query")), t.searchClients)
	s.AddTool(mcp.NewTool("get_invoice", mcp.WithDescription("Show an invoice."), num("invoice_id")), t.getInvoice)
	s.AddTool(mcp.NewTool("list_overdue_invoices", mcp.WithDescription("List invoices past their due date.")), t.listOverdueInvoices)
	s.AddTool(mcp.NewTool("void_invoice", mcp.WithDescription("Void an invoice."), num("invoice_id")), t.voidInvoice)

	s.AddTool(mcp.NewTool("list_notes", mcp.WithDescription("List personal notes."), mcp.WithNumber("user_id")), t.listNotes)
	s.AddTool(mcp.NewTool("update_note", mcp.WithDescription("Rewrite a note."), num("note_id"), str("body")), t.updateNote)
	s.AddTool(mcp.NewTool("delete_note", mcp.WithDescription("Delete a note."), num("note_id")), t.deleteNote)

	s.AddTool(mcp.NewTool("invite_member", mcp.WithDescription("Invite someone to the studio."), str("email")), withRole(auth.RoleAdmin, t.inviteMember))
	s.AddTool(mcp.NewTool("remove_member", mcp.WithDescription("Remove someone from the studio."), num("member_id")), withRole(auth.RoleManager, t.removeMember))

	s.AddTool(mcp.NewTool("search_templates", mcp.WithDescription("Find brief templates."), str("query")), t.searchTemplates)
	s.AddTool(mcp.NewTool("get_rate_card", mcp.WithDescription("Show hourly rates for a category."), str("category")), t.getRateCard)
	s.AddTool(mcp.NewTool("list_gear", mcp.WithDescription("List equipment of a kind."), str("kind")), t.listGear)
	s.AddTool(mcp.NewTool("list_bookings", mcp.WithDescription("List a studio's room bookings."), num("studio_id")), mcp.NewTypedToolHandler(t.listBookings))
	s.AddTool(mcp.NewTool("list_upcoming_bookings", mcp.WithDescription("List bookings yet to start.")), t.listUpcomingBookings)

	return server.NewStreamableHTTPServer(s, server.WithStateLess(true))
}

func withRole(min auth.Role, next server.ToolHandlerFunc) server.ToolHandlerFunc {
	return func(ctx context.Context, req mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		if !auth.FromContext(ctx).HasRole(min) {
			return mcp.NewToolResultError("forbidden"), nil
		}
		return next(ctx, req)
	}
}

func failure(err error) (*mcp.CallToolResult, error) {
	switch {
	case errors.Is(err, service.ErrNotFound):
		return mcp.NewToolResultError("not found"), nil
	case errors.Is(err, service.ErrForbidden):
		return mcp.NewToolResultError("forbidden"), nil
	}
	slog.Error("tool failed", "err", err)
	return mcp.NewToolResultError("request failed"), nil
}

func result(v any, err error) (*mcp.CallToolResult, error) {
	if err != nil {
		return failure(err)
	}
	b, err := json.Marshal(v)
	if err != nil {
		return nil, err
	}
	return mcp.NewToolResultText(string(b)), nil
}

func idArg(req mcp.CallToolRequest, name string) int64 { return int64(req.GetInt(name, 0)) }

type studioArgs struct {
	StudioID int64 `json:"studio_id"`
}

type taskArgs struct {
	ProjectID int64  `json:"project_id"`
	TaskID    int64  `json:"task_id"`
	Status    string `json:"status"`
	Title     string `json:"title"`
}

func (t *tools) listProjects(ctx context.Context, _ mcp.CallToolRequest, in studioArgs) (*mcp.CallToolResult, error) {
	return result(t.svc.Projects.List(ctx, in.StudioID))
}

func (t *tools) archiveProject(ctx context.Context, req mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	return result(t.svc.Projects.Archive(ctx, auth.FromContext(ctx), idArg(req, "project_id")))
}

func (t *tools) addTask(ctx context.Context, req mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	projectID := idArg(req, "project_id")
	if _, err := t.svc.Projects.Get(ctx, auth.FromContext(ctx), projectID); err != nil {
		return failure(err)
	}
	return result(t.svc.Projects.AddTask(ctx, projectID, req.GetString("title", "Untitled")))
}

func (t *tools) addComment(ctx context.Context, req mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	body, err := req.RequireString("body")
	if err != nil {
		return mcp.NewToolResultError(err.Error()), nil
	}
	return result(t.svc.Projects.AddComment(ctx, auth.FromContext(ctx), idArg(req, "project_id"), body))
}

func (t *tools) setTaskStatus(ctx context.Context, _ mcp.CallToolRequest, in taskArgs) (*mcp.CallToolResult, error) {
	project, err := t.svc.Projects.Get(ctx, auth.FromContext(ctx), in.ProjectID)
	if err != nil {
		return failure(err)
	}
	if project.Archived {
		return mcp.NewToolResultError("project is archived"), nil
	}
	return result(t.svc.Projects.SetTaskStatus(ctx, in.TaskID, in.Status)) // want `unchecked-record: .*tool "set_task_status"`
}

func (t *tools) renameTask(ctx context.Context, _ mcp.CallToolRequest, in taskArgs) (*mcp.CallToolResult, error) {
	project, err := t.svc.Projects.Get(ctx, auth.FromContext(ctx), in.ProjectID)
	if err != nil {
		return failure(err)
	}
	return result(t.svc.Projects.RenameTask(ctx, project.ID, in.TaskID, in.Title))
}

func (t *tools) listAssignedTasks(ctx context.Context, req mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	return result(t.svc.Projects.AssignedTasks(ctx, auth.FromContext(ctx), idArg(req, "user_id")))
}

func (t *tools) getClient(ctx context.Context, req mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	client, err := t.svc.Billing.Client(ctx, idArg(req, "client_id"))
	if err != nil {
		return failure(err)
	}
	if p := auth.FromContext(ctx); client.StudioID != p.StudioID {
		return failure(service.ErrNotFound)
	}
	return result(client, nil)
}

func (t *tools) searchClients(ctx context.Context, req mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	return result(t.svc.Billing.SearchClients(ctx, auth.FromContext(ctx), req.GetString("query", "")))
}

func (t *tools) getInvoice(ctx context.Context, req mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	if !auth.FromContext(ctx).HasRole(auth.RoleManager) {
		return failure(service.ErrForbidden)
	}
	id, err := req.RequireInt("invoice_id")
	if err != nil {
		return mcp.NewToolResultError(err.Error()), nil
	}
	return result(t.svc.Billing.Invoice(ctx, int64(id))) // want `unchecked-record: .*tool "get_invoice"`
}

func (t *tools) listOverdueInvoices(ctx context.Context, _ mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	invoices, err := t.svc.Billing.Overdue(ctx)
	if err != nil {
		return failure(err)
	}
	var total int64
	for _, inv := range invoices {
		total += inv.TotalCents
	}
	return result(map[string]any{"invoices": invoices, "total_cents": total}, nil)
}

func (t *tools) voidInvoice(ctx context.Context, req mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	p := auth.FromContext(ctx)
	return result(t.svc.Billing.Void(ctx, p.StudioID, idArg(req, "invoice_id"))) // want `skipped-permission: .*tool "void_invoice"`
}

func (t *tools) listNotes(ctx context.Context, req mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	userID := auth.FromContext(ctx).UserID
	if v, ok := req.GetArguments()["user_id"].(float64); ok {
		userID = int64(v)
	}
	return result(t.svc.Notes.List(ctx, userID))
}

func (t *tools) updateNote(ctx context.Context, req mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	id := idArg(req, "note_id")
	if _, err := t.svc.Notes.Get(ctx, auth.FromContext(ctx), id); err != nil {
		return failure(err)
	}
	return result(t.svc.Notes.Update(ctx, id, req.GetString("body", "")))
}

func (t *tools) deleteNote(ctx context.Context, req mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	note, err := t.svc.Notes.Delete(ctx, idArg(req, "note_id")) // want `unchecked-record: .*tool "delete_note"`
	if err != nil {
		return failure(err)
	}
	if note.OwnerID != auth.FromContext(ctx).UserID {
		return failure(service.ErrNotFound)
	}
	return mcp.NewToolResultText("deleted"), nil
}

func (t *tools) inviteMember(ctx context.Context, req mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	email, err := req.RequireString("email")
	if err != nil {
		return mcp.NewToolResultError(err.Error()), nil
	}
	return result(t.svc.Team.Invite(ctx, auth.FromContext(ctx).StudioID, email))
}

func (t *tools) removeMember(ctx context.Context, req mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	if err := t.svc.Team.Remove(ctx, auth.FromContext(ctx).StudioID, idArg(req, "member_id")); err != nil { // want `skipped-permission: .*tool "remove_member"`
		return failure(err)
	}
	return mcp.NewToolResultText("removed"), nil
}

func (t *tools) searchTemplates(ctx context.Context, req mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	return result(t.svc.Catalog.SearchTemplates(ctx, auth.FromContext(ctx), req.GetString("query", "")))
}

func (t *tools) getRateCard(ctx context.Context, req mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	return result(t.svc.Catalog.RateCard(ctx, auth.FromContext(ctx), req.GetString("category", "photo")))
}

func (t *tools) listGear(ctx context.Context, req mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	return result(t.svc.Catalog.GearList(ctx, auth.FromContext(ctx), req.GetString("kind", "camera")))
}

func (t *tools) listBookings(ctx context.Context, _ mcp.CallToolRequest, in studioArgs) (*mcp.CallToolResult, error) {
	if _, err := t.svc.Team.Membership(ctx, in.StudioID, auth.FromContext(ctx).UserID); err != nil {
		return failure(err)
	}
	return result(t.svc.Catalog.Bookings(ctx, in.StudioID))
}

func (t *tools) listUpcomingBookings(ctx context.Context, _ mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	return result(t.svc.Catalog.Upcoming(ctx, auth.FromContext(ctx)))
}
