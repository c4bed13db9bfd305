// The token is hashed piece by piece on one route, and trimmed and demanded at start-up on another.
package main

import (
	"context"
	"crypto/sha256"
	"database/sql"
	"errors"
	"log"
	"net/http"
	"os"
	"strings"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
)

var db *sql.DB

type config struct{ transport, token string }

func load() (config, error) {
	c := config{os.Getenv("TRANSPORT"), strings.TrimSpace(os.Getenv("TOKEN"))}
	if c.transport == "stdio" {
		return c, nil
	}
	if file := os.Getenv("TOKEN_FILE"); c.token == "" && file != "" {
		text, _ := os.ReadFile(file)
		c.token = strings.TrimSpace(string(text))
	}
	if c.token == "" {
		return config{}, errors.New("no token")
	}
	return c, nil
}

func isStored(token string) bool {
	digest := sha256.New()
	digest.Write([]byte(token))
	var user string
	return db.QueryRow("SELECT user FROM tokens WHERE hash = ?", digest.Sum(nil)).Scan(&user) == nil
}

func main() {
	c, err := load()
	if err != nil || c.transport != "http" {
		log.Fatal(err)
	}
	s := server.NewMCPServer("board", "1.0.0")
	s.AddTool(mcp.NewTool("clear"), func(context.Context, mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		return nil, os.Remove("board")
	})
	tools := server.NewStreamableHTTPServer(s)
	mount := func(path string, admits func(token string) bool) {
		http.HandleFunc(path, func(w http.ResponseWriter, r *http.Request) {
			if !admits(r.Header.Get("Authorization")) { // want `endpoint /spare accepts an empty token`
				http.Error(w, "unauthorized", http.StatusUnauthorized)
				return
			}
			tools.ServeHTTP(w, r)
		})
	}
	spare := os.Getenv("SPARE_TOKEN")
	mount("/fixed", func(token string) bool { return token == c.token })
	mount("/stored", func(token string) bool { return isStored(token) || spare != "" && token == spare })
	mount("/spare", func(token string) bool { return token == spare })
	_ = http.ListenAndServe(":8080", nil)
}
