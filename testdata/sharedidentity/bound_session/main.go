// Middleware holds each session to the user who opened it on one route, and not on the other.
package main

import (
	"context"
	"database/sql"
	"net/http"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

var (
	db     *sql.DB
	owners sync.Map
)

type userKey struct{}

func guard(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var user string
		if err := db.QueryRow("SELECT name FROM users WHERE token = ?", r.Header.Get("Authorization")).Scan(&user); err != nil {
			http.Error(w, "unauthorized", http.StatusUnauthorized)
			return
		}
		next.ServeHTTP(w, r.WithContext(context.WithValue(r.Context(), userKey{}, user)))
	})
}

func ownerOnly(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		user := r.Context().Value(userKey{}).(string)
		if id := r.Header.Get("Mcp-Session-Id"); id != "" {
			if owner, _ := owners.Load(id); owner != user {
				http.Error(w, "not your session", http.StatusForbidden)
				return
			}
		}
		next.ServeHTTP(w, r)
		owners.LoadOrStore(w.Header().Get("Mcp-Session-Id"), user)
	})
}

func main() {
	s := mcp.NewServer(&mcp.Implementation{Name: "cards"}, nil)
	mcp.AddTool(s, &mcp.Tool{Name: "clear"}, func(ctx context.Context, _ *mcp.CallToolRequest, _ struct{}) (*mcp.CallToolResult, any, error) {
		_, err := db.Exec("DELETE FROM cards WHERE user = ?", ctx.Value(userKey{})) // want `which on /old is that of the session's first request`
		return nil, nil, err
	})
	serve := func(*http.Request) *mcp.Server { return s }
	http.Handle("/mcp", guard(ownerOnly(mcp.NewStreamableHTTPHandler(serve, nil))))
	http.Handle("/old", guard(mcp.NewStreamableHTTPHandler(serve, nil)))
	_ = http.ListenAndServe(":8080", nil)
}
