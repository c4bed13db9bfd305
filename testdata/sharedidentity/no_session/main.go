package main

import (
	"context"
	"database/sql"
	"net/http"
	"os"
	"strings"
	"sync"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
)

var db *sql.DB

type User struct{ name, email string }

func verify(r *http.Request) (*User, error) {
	var u User
	err := db.QueryRow("SELECT name, email FROM users WHERE token = ?", r.Header.Get("Authorization")).Scan(&u.name, &u.email)
	return &u, err
}

type seat struct{ user *User }

var (
	seats   = map[string]*seat{"ann": {}}
	clients sync.Map
	asked   = map[string][]string{}
	kept    = map[string][]string{}
)

func guard(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		u, err := verify(r)
		if err != nil {
			http.Error(w, "unauthorized", http.StatusUnauthorized)
			return
		}
		if own, ok := seats[u.name]; ok {
			own.user = u
		}
		next.ServeHTTP(w, r)
	})
}

func search(ctx context.Context, req mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	id := server.ClientSessionFromContext(ctx).SessionID()
	clients.Store(id, req.Header.Get("Authorization"))    // want `keeps the caller's token in .*, under a key that does not name the caller`
	asked[id] = append(asked[id], req.GetString("q", "")) // want `keeps what the caller sends in a map by session, and a stateless endpoint has no sessions`
	if id != "" {
		kept[id] = append(kept[id], req.GetString("q", ""))
	}
	return mcp.NewToolResultText(strings.Join(asked[id], ",")), nil
}

func main() {
	go func() { seats[os.Getenv("GUEST")] = &seat{} }()
	s := server.NewMCPServer("search", "1.0.0")
	s.AddTool(mcp.NewTool("search"), search)
	_ = http.ListenAndServe(":8080", guard(server.NewStreamableHTTPServer(s, server.WithStateLess(os.Getenv("STATELESS") != ""))))
}
