package main

import (
	"context"
	"log"
	"net/http"
	"slices"
	"strings"

	"github.com/go-chi/chi/v5"
	"github.com/golang-jwt/jwt/v5"
	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
)

const resource = "https://notes.example/mcp"

type (
	User      struct{ ID string }
	userKey   struct{}
	claimsKey struct{}
)

func key(*jwt.Token) (any, error) { return []byte("0123456789abcdef0123456789abcdef"), nil }

func userFor(subject string) *User { return &User{ID: subject} }

func claimsOf(r *http.Request) (*jwt.RegisteredClaims, error) {
	claims := new(jwt.RegisteredClaims)
	_, err := jwt.ParseWithClaims(strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer "), claims, key)
	return claims, err
}

func early(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		claims, err := claimsOf(r)
		if err != nil {
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		user := userFor(claims.Subject) // want `viewer-first: MCP endpoint /early builds a viewer with userFor before`
		if !slices.Contains(claims.Audience, resource) {
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		next.ServeHTTP(w, r.WithContext(context.WithValue(r.Context(), userKey{}, user)))
	})
}

func inOrder(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		claims, err := claimsOf(r)
		if err != nil || !slices.Contains(claims.Audience, resource) {
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		next.ServeHTTP(w, r.WithContext(context.WithValue(r.Context(), userKey{}, userFor(claims.Subject))))
	})
}

// parse only reads the token, and require refuses.
func parse(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if claims, err := claimsOf(r); err == nil {
			r = r.WithContext(context.WithValue(r.Context(), claimsKey{}, claims))
		}
		next.ServeHTTP(w, r)
	})
}

func require(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		claims, ok := r.Context().Value(claimsKey{}).(*jwt.RegisteredClaims)
		if !ok || !slices.Contains(claims.Audience, resource) {
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		next.ServeHTTP(w, r)
	})
}

// identify leaves the refusing to the tools.
func identify(ctx context.Context, r *http.Request) context.Context {
	token, err := jwt.Parse(r.Header.Get("Authorization"), key) // want `missing: MCP endpoint /in-tools`
	if err != nil {
		return ctx
	}
	subject, _ := token.Claims.GetSubject()
	return context.WithValue(ctx, userKey{}, &User{ID: subject})
}

func main() {
	s := server.NewMCPServer("notes", "1")
	s.AddTool(mcp.NewTool("whoami"), func(ctx context.Context, _ mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		user, ok := ctx.Value(userKey{}).(*User)
		if !ok {
			return mcp.NewToolResultError("sign in"), nil
		}
		return mcp.NewToolResultText(user.ID), nil
	})
	handler := server.NewStreamableHTTPServer(s)
	r := chi.NewRouter()
	r.With(early).Handle("/early", handler)
	r.With(inOrder).Handle("/in-order", handler)
	r.With(parse, require).Handle("/split", handler)
	r.Handle("/in-tools", server.NewStreamableHTTPServer(s, server.WithHTTPContextFunc(identify)))
	log.Fatal(http.ListenAndServe(":8080", r))
}
