// An unset variable decodes to a key that is empty, and not nil.
package main

import (
	"context"
	"encoding/base64"
	"encoding/hex"
	"log"
	"net/http"
	"os"

	"github.com/golang-jwt/jwt/v5"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

func main() {
	loose, err := hex.DecodeString(os.Getenv("LOOSE_KEY"))
	if err != nil || loose == nil {
		log.Fatal("LOOSE_KEY must be hexadecimal")
	}
	strict, err := base64.StdEncoding.DecodeString(os.Getenv("STRICT_KEY"))
	if err != nil || len(strict) == 0 {
		log.Fatal("STRICT_KEY must be base64")
	}
	http.Handle("/loose", guarded(func(*jwt.Token) (any, error) { return loose, nil })) // want `empty-key: .*LOOSE_KEY`
	http.Handle("/strict", guarded(func(*jwt.Token) (any, error) { return strict, nil }))
	log.Fatal(http.ListenAndServe(":8080", nil))
}

func guarded(key jwt.Keyfunc) http.Handler {
	tools := sdk.NewServer(&sdk.Implementation{Name: "notes"}, nil)
	sdk.AddTool(tools, &sdk.Tool{Name: "clear"}, func(context.Context, *sdk.CallToolRequest, struct{}) (*sdk.CallToolResult, any, error) {
		return nil, nil, os.Remove("notes")
	})
	next := sdk.NewStreamableHTTPHandler(func(*http.Request) *sdk.Server { return tools }, nil)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if _, err := jwt.Parse(r.Header.Get("Authorization"), key); err != nil {
			http.Error(w, "unauthorized", http.StatusUnauthorized)
			return
		}
		next.ServeHTTP(w, r)
	})
}
