package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"net/http"
	"os"
	"strings"

	"github.com/golang-jwt/jwt/v5"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

type User struct{ ID, Role string }

type Note struct{ ID, OwnerID, Text string }

type Store struct{ notes map[string]Note }

var errRefused = errors.New("refused")

type userKey struct{}

func userOf(ctx context.Context) User {
	user, _ := ctx.Value(userKey{}).(User)
	return user
}

func guard(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var claims struct {
			jwt.RegisteredClaims
			Role string `json:"role"`
		}
		key := func(*jwt.Token) (any, error) { return []byte(os.Getenv("KEY")), nil }
		if _, err := jwt.ParseWithClaims(strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer "), &claims, key); err != nil {
			http.Error(w, "sign in", http.StatusUnauthorized)
			return
		}
		next.ServeHTTP(w, r.WithContext(context.WithValue(r.Context(), userKey{}, User{claims.Subject, claims.Role})))
	})
}

func (s *Store) Read(actorID, id string) (string, error) {
	note := s.notes[id]
	if note.OwnerID != actorID {
		return "", errRefused
	}
	return note.Text, nil
}

func (s *Store) Put(note Note) { s.notes[note.ID] = note }

func (s *Store) Purge() error { return os.Remove(os.Getenv("ARCHIVE")) }

type input struct {
	ID   string `json:"id,omitempty"`
	User string `json:"user,omitempty"`
}

func tools(s *Store) *mcp.Server {
	server := mcp.NewServer(&mcp.Implementation{Name: "notes"}, nil)
	add := func(name string, run func(context.Context, input) (string, error)) {
		mcp.AddTool(server, &mcp.Tool{Name: name}, func(ctx context.Context, _ *mcp.CallToolRequest, in input) (*mcp.CallToolResult, any, error) {
			text, err := run(ctx, in)
			return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: text}}}, nil, err
		})
	}
	add("unchecked-record", func(_ context.Context, in input) (string, error) {
		return s.notes[in.ID].Text, nil // want `unchecked-record: tool "unchecked-record"`
	})
	add("unchecked-record-twin", func(ctx context.Context, in input) (string, error) { return s.Read(userOf(ctx).ID, in.ID) })

	add("tenant-filter", func(context.Context, input) (all string, _ error) {
		for _, note := range s.notes { // want `tenant-filter: tool "tenant-filter"`
			all += note.Text
		}
		return all, nil
	})
	add("tenant-filter-twin", func(ctx context.Context, _ input) (own string, _ error) {
		for _, note := range s.notes {
			if note.OwnerID == userOf(ctx).ID {
				own += note.Text
			}
		}
		return own, nil
	})

	add("identity-from-argument", func(_ context.Context, in input) (string, error) {
		return s.Read(in.User, in.ID) // want `identity-from-argument: tool "identity-from-argument"`
	})
	add("identity-from-argument-twin", func(ctx context.Context, in input) (string, error) {
		text, err := s.Read(userOf(ctx).ID, in.ID)
		return "for " + in.User + ": " + text, err
	})

	add("skipped-permission", func(context.Context, input) (string, error) {
		return "purged", s.Purge() // want `skipped-permission: tool "skipped-permission"`
	})
	add("skipped-permission-twin", func(ctx context.Context, _ input) (string, error) {
		if userOf(ctx).Role != "admin" {
			return "", errRefused
		}
		return "purged", s.Purge()
	})
	return server
}

func routes(s *Store) http.Handler {
	server, mux := tools(s), http.NewServeMux()
	mux.Handle("/mcp", mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server }, &mcp.StreamableHTTPOptions{Stateless: true}))
	mux.HandleFunc("GET /notes/{id}", func(w http.ResponseWriter, r *http.Request) {
		text, err := s.Read(userOf(r.Context()).ID, r.PathValue("id"))
		if err != nil {
			http.NotFound(w, r)
			return
		}
		fmt.Fprint(w, text)
	})
	mux.HandleFunc("PUT /notes/{id}", func(_ http.ResponseWriter, r *http.Request) {
		s.Put(Note{r.PathValue("id"), userOf(r.Context()).ID, r.FormValue("text")})
	})
	mux.HandleFunc("DELETE /archive", func(w http.ResponseWriter, r *http.Request) {
		if userOf(r.Context()).Role != "admin" {
			http.Error(w, "forbidden", http.StatusForbidden)
			return
		}
		if err := s.Purge(); err != nil {
			http.Error(w, "failed", http.StatusInternalServerError)
		}
	})
	return guard(mux)
}

func main() { log.Fatal(http.ListenAndServe(":8080", routes(&Store{notes: map[string]Note{}}))) }
