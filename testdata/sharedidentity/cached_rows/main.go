// The server knows who calls, and fetches their data from its database and from another service.
package main

import (
	"context"
	"database/sql"
	"errors"
	"io"
	"net/http"

	"github.com/modelcontextprotocol/go-sdk/auth"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

var db *sql.DB

func verify(ctx context.Context, token string, _ *http.Request) (*auth.TokenInfo, error) {
	var info auth.TokenInfo
	if err := db.QueryRowContext(ctx, "SELECT id FROM users WHERE token = ?", token).Scan(&info.UserID); err != nil {
		return nil, auth.ErrInvalidToken
	}
	return &info, nil
}

type Note struct{ Owner, Body string }

type input struct{ ID string }

func tool(s *mcp.Server, name string, run func(ctx context.Context, user, id string) (Note, error)) {
	mcp.AddTool(s, &mcp.Tool{Name: name}, func(ctx context.Context, req *mcp.CallToolRequest, in input) (*mcp.CallToolResult, Note, error) {
		note, err := run(ctx, req.Extra.TokenInfo.UserID, in.ID)
		return nil, note, err
	})
}

func load(ctx context.Context, user, id string) (note Note, err error) {
	err = db.QueryRowContext(ctx, "SELECT owner_id, body FROM notes WHERE owner_id = ? AND id = ?", user, id).Scan(&note.Owner, &note.Body)
	return note, err
}

func ask(ctx context.Context, user string) (Note, error) {
	req, _ := http.NewRequestWithContext(ctx, http.MethodGet, "https://billing.example/invoice", nil)
	req.Header.Set("X-User", user)
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		return Note{}, err
	}
	body, err := io.ReadAll(resp.Body)
	return Note{Body: string(body)}, err
}

var (
	pinned   *Note
	invoices = map[string]Note{}
	byID     = map[string]Note{}
	byUser   = map[string]Note{}
	tested   = map[string]Note{}
	rates    = map[string]Note{}
)

func main() {
	s := mcp.NewServer(&mcp.Implementation{Name: "notes"}, nil)
	tool(s, "pinned", func(ctx context.Context, user, _ string) (Note, error) {
		if pinned != nil {
			return *pinned, nil
		}
		note, err := load(ctx, user, "pinned")
		pinned = &note // want `cached-data: tool "pinned" keeps what it has fetched for one caller in cached_rows.pinned`
		return note, err
	})
	tool(s, "invoice", func(ctx context.Context, user, _ string) (Note, error) {
		if note, ok := invoices["latest"]; ok {
			return note, nil
		}
		note, err := ask(ctx, user)
		invoices["latest"] = note // want `cached-data: tool "invoice"`
		return note, err
	})
	// This one is toolaccess's to report.
	tool(s, "by_id", func(ctx context.Context, user, id string) (Note, error) {
		if note, ok := byID[id]; ok {
			return note, nil
		}
		note, err := load(ctx, user, id)
		byID[id] = note
		return note, err
	})
	tool(s, "by_user", func(ctx context.Context, user, id string) (Note, error) {
		if note, ok := byUser[user+"/"+id]; ok {
			return note, nil
		}
		note, err := load(ctx, user, id)
		byUser[user+"/"+id] = note
		return note, err
	})
	tool(s, "owner_tested", func(ctx context.Context, user, id string) (note Note, err error) {
		note, ok := tested[id]
		if !ok {
			if note, err = load(ctx, user, id); err != nil {
				return Note{}, err
			}
			tested[id] = note
		}
		if note.Owner != user {
			return Note{}, errors.New("not found")
		}
		return note, nil
	})
	tool(s, "for_everyone", func(ctx context.Context, _, id string) (note Note, err error) {
		if note, ok := rates[id]; ok {
			return note, nil
		}
		err = db.QueryRowContext(ctx, "SELECT rate FROM rates WHERE id = ?", id).Scan(&note.Body)
		rates[id] = note
		return note, err
	})
	handler := mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return s }, nil)
	_ = http.ListenAndServe(":8080", auth.RequireBearerToken(verify, nil)(handler))
}
