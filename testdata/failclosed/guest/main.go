// A stranger becomes the guest, so the test for a missing viewer refuses nobody.
package main

import (
	"context"
	"database/sql"
	"log"
	"net/http"
	"os"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

type (
	viewer    struct{ name string }
	viewerKey struct{}
)

var guest = &viewer{"guest"}

func lookUp(db *sql.DB, token string) (*viewer, error) {
	v := new(viewer)
	if err := db.QueryRow(`SELECT name FROM staff WHERE token = ?`, token).Scan(&v.name); err != nil {
		return nil, err
	}
	return v, nil
}

func identify(db *sql.DB, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		v, err := lookUp(db, r.Header.Get("Authorization"))
		if err != nil {
			v = guest
		}
		next.ServeHTTP(w, r.WithContext(context.WithValue(r.Context(), viewerKey{}, v))) // want `anonymous: `
	})
}

func viewerOf(ctx context.Context) *viewer {
	if v, ok := ctx.Value(viewerKey{}).(*viewer); ok {
		return v
	}
	return guest
}

func signedIn(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if viewerOf(r.Context()) == nil {
			http.Error(w, "sign in first", http.StatusUnauthorized)
			return
		}
		next.ServeHTTP(w, r)
	})
}

func main() {
	db, _ := sql.Open("sqlite", "")
	tools := sdk.NewServer(&sdk.Implementation{Name: "notes"}, nil)
	sdk.AddTool(tools, &sdk.Tool{Name: "clear"}, func(context.Context, *sdk.CallToolRequest, struct{}) (*sdk.CallToolResult, any, error) {
		return nil, nil, os.Remove("notes")
	})
	log.Fatal(http.ListenAndServe(":8080", identify(db, signedIn(sdk.NewStreamableHTTPHandler(func(*http.Request) *sdk.Server { return tools }, nil)))))
}
