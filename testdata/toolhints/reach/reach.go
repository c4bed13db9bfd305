package reach

import (
	"context"
	"crypto/rand"
	"database/sql"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

type input struct{ URL, ID, Text string }

func add(s *mcp.Server, name string, hints *mcp.ToolAnnotations, work func(input) error) {
	mcp.AddTool(s, &mcp.Tool{Name: name, Annotations: hints},
		func(_ context.Context, _ *mcp.CallToolRequest, in input) (*mcp.CallToolResult, any, error) {
			return nil, nil, work(in)
		})
}

func get(address string) error {
	_, err := http.Get(address)
	return err
}

func checkHost(address string) error {
	parsed, err := url.Parse(address)
	if err != nil {
		return err
	}
	if parsed.Hostname() != "docs.example.com" {
		return errors.New("not ours")
	}
	return nil
}

var mirrors = map[string]string{"eu": "https://eu.example.com", "us": "https://us.example.com"}

func World(s *mcp.Server, base string) {
	closed := &mcp.ToolAnnotations{ReadOnlyHint: true, OpenWorldHint: new(false)}
	add(s, "a", closed, func(in input) error { return get(in.URL) })                                           // want `closed-world-fetches: tool "a" .*http.Get`
	add(s, "b", closed, func(in input) error { return get("https://" + strings.TrimSpace(in.URL) + "/feed") }) // want `closed-world-fetches: tool "b"`
	add(s, "c", closed, func(in input) error {                                                                 // want `closed-world-fetches: tool "c"`
		parsed, err := url.Parse(in.URL)
		if err != nil || parsed.Scheme != "https" {
			return errors.New("bad address")
		}
		return get(parsed.String())
	})
	add(s, "calendar", closed, func(in input) error { // want `closed-world-fetches: tool "calendar"`
		parsed, err := url.Parse(in.URL)
		if err != nil || parsed.Scheme != "webcal" {
			return errors.New("bad address")
		}
		parsed.Scheme = "https"
		return get(parsed.String())
	})
	add(s, "d", closed, func(in input) error { // want `closed-world-fetches: tool "d" .*net.Dial`
		_, err := net.Dial("tcp", in.URL)
		return err
	})

	add(s, "e", closed, func(in input) error { return get("https://api.example.com/notes/" + in.ID) })
	add(s, "f", closed, func(in input) error { return get(base + in.ID) })
	add(s, "g", closed, func(in input) error { return get(fmt.Sprintf("https://%s.example.com/", in.ID)) })
	add(s, "h", closed, func(in input) error { return get(mirrors[in.ID]) })
	add(s, "i", closed, func(in input) error {
		address, _ := url.JoinPath(base, in.ID)
		return get(address)
	})
	add(s, "j", closed, func(in input) error {
		if !strings.HasPrefix(in.URL, "https://docs.example.com/") {
			return errors.New("not ours")
		}
		return get(in.URL)
	})
	add(s, "k", closed, func(in input) error {
		if err := checkHost(in.URL); err != nil {
			return err
		}
		return get(in.URL)
	})
	add(s, "l", &mcp.ToolAnnotations{ReadOnlyHint: true}, func(in input) error { return get(in.URL) })
}

func Repeats(s *mcp.Server, db *sql.DB) {
	exec := func(statement string, args ...any) error {
		_, err := db.Exec(statement, args...)
		return err
	}
	exec("CREATE TABLE notes(id TEXT PRIMARY KEY, book_id TEXT, text TEXT)")
	same := &mcp.ToolAnnotations{IdempotentHint: true}
	add(s, "m", same, func(in input) error { return exec("INSERT INTO notes(text) VALUES(?)", in.Text) }) // want `idempotent-adds: tool "m" .*INSERT notes`
	add(s, "n", same, func(in input) error {                                                              // want `idempotent-adds: tool "n"`
		if err := db.QueryRow("SELECT 1 FROM books WHERE id = ?", in.ID).Err(); err != nil {
			return err
		}
		return exec("INSERT INTO notes(id, book_id, text) VALUES(?, ?, ?)", rand.Text(), in.ID, in.Text)
	})

	add(s, "close", same, func(in input) error {
		var open bool
		if err := db.QueryRow("SELECT open FROM tasks WHERE id = ?", in.ID).Scan(&open); err != nil || !open {
			return err
		}
		if err := exec("UPDATE tasks SET open = 0 WHERE id = ?", in.ID); err != nil {
			return err
		}
		return exec("INSERT INTO notices(text) VALUES(?)", in.Text)
	})
	add(s, "o", same, func(in input) error { return exec("INSERT INTO notes(text) VALUES(?) ON CONFLICT DO NOTHING", in.Text) })
	add(s, "p", same, func(in input) error { return exec("INSERT OR REPLACE INTO notes(text) VALUES(?)", in.Text) })
	add(s, "q", same, func(in input) error { return exec("INSERT INTO notes(id, text) VALUES(?, ?)", in.ID, in.Text) })
	add(s, "r", same, func(in input) error {
		if db.QueryRow("SELECT 1 FROM notes WHERE text = ?", in.Text).Scan(new(int)) == nil {
			return nil
		}
		return exec("INSERT INTO notes(text) VALUES(?)", in.Text)
	})
	add(s, "s", same, func(in input) error { return exec("INSERT INTO audit_events(text) VALUES(?)", in.Text) })
	add(s, "t", &mcp.ToolAnnotations{IdempotentHint: false}, func(in input) error { return exec("INSERT INTO notes(text) VALUES(?)", in.Text) })
}
