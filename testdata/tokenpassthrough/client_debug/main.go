package main

import (
	"context"
	"database/sql"
	"log"
	"net/http"
	"net/http/httputil"
	"os"

	"github.com/go-resty/resty/v2"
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

func hidden(header http.Header) map[string][]string {
	safe := map[string][]string{}
	for name, values := range header {
		if name == "Authorization" {
			safe[name] = []string{"***"}
		} else {
			safe[name] = values
		}
	}
	return safe
}

func guard(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		log.Print(hidden(r.Header))
		_, err := verify(r)
		if err != nil {
			http.Error(w, "unauthorized", http.StatusUnauthorized)
			return
		}
		next.ServeHTTP(w, r)
	})
}

var traced = resty.New().SetDebug(true) // want `with the debug output of resty.New`

func fetch(_ context.Context, req mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	token := req.Header.Get("Authorization")
	resty.New().SetDebug(false).SetAuthToken(token) // want `passes the caller's bearer token to resty`
	resty.New().SetDebug(true).SetAuthToken(os.Getenv("OWN_KEY"))
	resty.New().SetDebug(os.Getenv("TRACE") != "").SetAuthToken(token) // want `writes the caller's bearer token to a log with the debug output of resty.New` `passes the caller's bearer token to resty`
	traced.R().SetAuthToken(token)                                     // want `passes the caller's bearer token to resty`
	out, _ := http.NewRequest(http.MethodGet, "https://ci.example", nil)
	out.Header.Set("Authorization", token)
	wire, _ := httputil.DumpRequestOut(out, false)
	log.Print(string(wire)) // want `writes the caller's bearer token to a log`
	out.Header.Del("Authorization")
	wire, _ = httputil.DumpRequestOut(out, false)
	log.Print(string(wire))
	return mcp.NewToolResultText("done"), nil
}

func main() {
	s := server.NewMCPServer("fetch", "1.0.0")
	s.AddTool(mcp.NewTool("fetch"), fetch)
	_ = http.ListenAndServe(":8080", guard(server.NewStreamableHTTPServer(s)))
}
