// Every user may count the tickets, which shows none of them. The router is mounted twice, once for a single path.
package main

import (
	"context"
	"database/sql"
	"encoding/json"
	"net/http"

	"github.com/go-chi/chi/v5"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

var db *sql.DB

type userKey struct{}

type Ticket struct{ OwnerID, Subject string }

func guard(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var user string
		if err := db.QueryRow("SELECT user_id FROM tokens WHERE token = ?", r.Header.Get("Authorization")).Scan(&user); err != nil {
			http.Error(w, "sign in", http.StatusUnauthorized)
			return
		}
		next.ServeHTTP(w, r.WithContext(context.WithValue(r.Context(), userKey{}, user)))
	})
}

func load(id string) (Ticket, error) {
	var t Ticket
	err := db.QueryRow("SELECT owner_id, subject FROM tickets WHERE id = ?", id).Scan(&t.OwnerID, &t.Subject)
	return t, err
}

func showTicket(w http.ResponseWriter, r *http.Request) {
	t, err := load(chi.URLParam(r, "id"))
	if err != nil || t.OwnerID != r.Context().Value(userKey{}).(string) {
		http.NotFound(w, r)
		return
	}
	_ = json.NewEncoder(w).Encode(t)
}

func countTickets(w http.ResponseWriter, _ *http.Request) {
	var n int
	_ = db.QueryRow("SELECT COUNT(*) FROM tickets").Scan(&n)
	_ = json.NewEncoder(w).Encode(n)
}

func getTicket(_ context.Context, _ *mcp.CallToolRequest, in struct{ ID string }) (*mcp.CallToolResult, Ticket, error) {
	t, err := load(in.ID) // want `unchecked-record: tool "get_ticket" reads tickets .* the route GET /api/tickets/{id} compares`
	return nil, t, err
}

func main() {
	db, _ = sql.Open("sqlite", "tickets.db")
	s := mcp.NewServer(&mcp.Implementation{Name: "tickets"}, nil)
	mcp.AddTool(s, &mcp.Tool{Name: "get_ticket"}, getTicket)
	api := chi.NewRouter()
	api.Get("/health", http.NotFound)
	api.With(guard).Get("/api/tickets/{id}", showTicket)
	api.With(guard).Get("/api/count", countTickets)
	mux := http.NewServeMux()
	mux.Handle("/health", api)
	mux.Handle("/api/", api)
	mux.Handle("/mcp", guard(mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return s }, nil)))
	_ = http.ListenAndServe(":8080", mux)
}
