// The guards here make too many tests to compare. One can still be shown to refuse every stranger.
package main

import (
	"database/sql"
	"log"
	"net/http"
	"os"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

var db *sql.DB

var teams = []string{"a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l", "m", "n", "o", "p", "q", "r", "s", "t", "u", "v"}

func has(query, user, team string) bool { return db.QueryRow(query, user, team).Scan(new(int)) == nil }

// leadsTeam comes back to each answer once it has them all, which doubles the cases with each team.
func leadsTeam(user string) bool {
	var joined []bool
	for _, team := range teams {
		isMember := has("SELECT 1 FROM members WHERE name = $1 AND team = $2", user, team)
		if joined = append(joined, isMember); isMember && has("SELECT 1 FROM bans WHERE name = $1 AND team = $2", user, team) {
			return false
		}
	}
	for i, team := range teams {
		if joined[i] && has("SELECT 1 FROM leads WHERE name = $1 AND team = $2", user, team) {
			return true
		}
	}
	return false
}

func isLead(r *http.Request) bool {
	var user string
	err := db.QueryRow("SELECT name FROM sessions WHERE token = $1", r.Header.Get("Authorization")).Scan(&user)
	return err == nil && leadsTeam(user)
}

func strict(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !isLead(r) {
			http.Error(w, "unauthorized", http.StatusUnauthorized)
			return
		}
		next.ServeHTTP(w, r)
	})
}

func lax(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !isLead(r) && !strings.HasPrefix(r.Header.Get("Authorization"), "demo_") {
			http.Error(w, "unauthorized", http.StatusUnauthorized)
			return
		}
		next.ServeHTTP(w, r)
	})
}

func main() {
	var err error
	if db, err = sql.Open("postgres", os.Getenv("DATABASE_URL")); err != nil {
		log.Fatal(err)
	}
	server := mcp.NewServer(&mcp.Implementation{Name: "teams"}, nil)
	handler := mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server }, nil)
	mux := http.NewServeMux()
	mux.Handle("/strict", strict(handler))
	mux.Handle("/lax", lax(handler)) // want `guard: .* /lax, .* too many to compare`
	log.Fatal(http.ListenAndServe(":8080", mux))
}
