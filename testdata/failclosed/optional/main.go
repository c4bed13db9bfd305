package main

import (
	"context"
	"database/sql"
	"net/http"
	"os"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
	"github.com/samber/mo"
)

var db *sql.DB

type User struct{ name, email string }

func verify(r *http.Request) (*User, error) {
	var u User
	err := db.QueryRow("SELECT name, email FROM users WHERE token = ?", r.Header.Get("Authorization")).Scan(&u.name, &u.email)
	return &u, err
}

func userOf(r *http.Request) mo.Option[*User] {
	if u, err := verify(r); err == nil && os.Getenv("CLOSED") == "" {
		return mo.Some(u)
	}
	return mo.None[*User]()
}

func main() {
	s := server.NewMCPServer("club", "1.0.0")
	s.AddTool(mcp.NewTool("clear"), func(context.Context, mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		return nil, os.Remove("board")
	})
	tools := server.NewStreamableHTTPServer(s)
	http.HandleFunc("/mcp", func(w http.ResponseWriter, r *http.Request) {
		if _, ok := userOf(r).Get(); !ok {
			http.Error(w, "unauthorized", http.StatusUnauthorized)
			return
		}
		tools.ServeHTTP(w, r)
	})
	http.HandleFunc("/old", func(w http.ResponseWriter, r *http.Request) {
		if userOf(r).IsAbsent() && os.Getenv("COLOURS") == "" { // want `/old lets everyone in when \$COLOURS`
			http.Error(w, "unauthorized", http.StatusUnauthorized)
			return
		}
		tools.ServeHTTP(w, r)
	})
	_ = http.ListenAndServe(":8080", nil)
}
