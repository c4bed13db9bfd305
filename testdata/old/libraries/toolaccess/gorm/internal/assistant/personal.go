package assistant

import (
	"context"
	"time"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"

	"example.com/libraries/toolaccess/gorm/internal/model"
	"example.com/libraries/toolaccess/gorm/internal/session"
)

func (a *Assistant) registerPersonal(s *server.MCPServer) {
	s.AddTool(mcp.NewTool("list_bookings", mcp.WithDescription("List bookings."), mcp.WithNumber("user_id")), a.listBookings)
	s.AddTool(mcp.NewTool("upcoming_bookings", mcp.WithDescription("List your bookings of the coming days."), mcp.WithNumber("days")), a.upcomingBookings)
	s.AddTool(mcp.NewTool("search_bookings", mcp.WithDescription("Search your bookings."), text("query")), a.searchBookings)
	s.AddTool(mcp.NewTool("cancel_booking", mcp.WithDescription("Cancel a booking."), number("booking_id")), a.cancelBooking)
	s.AddTool(mcp.NewTool("reschedule_booking", mcp.WithDescription("Move a booking."), number("booking_id"), text("starts_at")), a.rescheduleBooking)

	s.AddTool(mcp.NewTool("journal_feed", mcp.WithDescription("Read the latest journal entries."), mcp.WithNumber("page")), a.journalFeed)
	s.AddTool(mcp.NewTool("search_journal", mcp.WithDescription("Search your journal."), text("query")), a.searchJournal)
	s.AddTool(mcp.NewTool("write_journal_entry", mcp.WithDescription("Write a journal entry."), number("author_id"), text("title"), text("body")), a.writeJournalEntry)
	s.AddTool(mcp.NewTool("list_documents", mcp.WithDescription("List passports and visas."), mcp.WithNumber("user_id")), a.listDocuments)

	s.AddTool(mcp.NewTool("append_to_draft", mcp.WithDescription("Add a line to a draft."), text("draft_id"), text("text")),
		func(ctx context.Context, req mcp.CallToolRequest) (*mcp.CallToolResult, error) {
			id, err := req.RequireString("draft_id")
			if err != nil {
				return result(nil, err)
			}
			return result(a.Drafts.Append(id, req.GetString("text", "")))
		})
	s.AddTool(mcp.NewTool("discard_draft", mcp.WithDescription("Throw a draft away."), text("draft_id")),
		func(ctx context.Context, req mcp.CallToolRequest) (*mcp.CallToolResult, error) {
			id, err := req.RequireString("draft_id")
			if err != nil {
				return result(nil, err)
			}
			return result("discarded", a.Drafts.Discard(session.User(ctx).ID, id))
		})
}

func (a *Assistant) listBookings(ctx context.Context, req mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	u := session.User(ctx)
	userID := u.ID
	if other := idArg(req, "user_id"); other != 0 && u.IsAdmin() {
		userID = other
	}
	return result(a.Bookings.List(ctx, userID))
}

func (a *Assistant) upcomingBookings(ctx context.Context, req mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	now := time.Now()
	return result(a.Bookings.Between(ctx, now, now.AddDate(0, 0, req.GetInt("days", 14))))
}

func (a *Assistant) searchBookings(ctx context.Context, req mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	return result(a.Bookings.Search(ctx, session.User(ctx).ID, req.GetString("query", "")))
}

func (a *Assistant) cancelBooking(ctx context.Context, req mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	return result("cancelled", a.Bookings.Cancel(ctx, session.User(ctx).ID, idArg(req, "booking_id")))
}

func (a *Assistant) rescheduleBooking(ctx context.Context, req mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	at, err := time.Parse(time.RFC3339, req.GetString("starts_at", ""))
	if err != nil {
		return result(nil, err)
	}
	return result("moved", a.Bookings.Reschedule(ctx, session.User(ctx).ID, idArg(req, "booking_id"), at))
}

func (a *Assistant) journalFeed(ctx context.Context, req mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	return result(a.Journal.Feed(ctx, session.User(ctx).ID, req.GetInt("page", 1)))
}

func (a *Assistant) searchJournal(ctx context.Context, req mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	return result(a.Journal.Search(ctx, session.User(ctx).ID, req.GetString("query", "")))
}

func (a *Assistant) writeJournalEntry(ctx context.Context, req mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	var args struct {
		AuthorID uint   `json:"author_id"`
		Title    string `json:"title"`
		Body     string `json:"body"`
	}
	if err := req.BindArguments(&args); err != nil {
		return result(nil, err)
	}
	entry := &model.JournalEntry{UserID: args.AuthorID, Title: args.Title, Body: args.Body}
	return result(entry, a.Journal.Add(ctx, entry))
}

func (a *Assistant) listDocuments(ctx context.Context, req mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	userID := session.User(ctx).ID
	if v, ok := req.GetArguments()["user_id"].(float64); ok {
		userID = uint(v)
	}
	return result(a.Documents.List(ctx, userID))
}
