// An unset variable leaves an empty secret, and tests that look as if they ruled that out do not.
package main

import (
	"context"
	"encoding/base64"
	"encoding/hex"
	"errors"
	"log"
	"net/http"
	"os"
	"strings"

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
	http.Handle("/long", guarded((&signer{[]byte(os.Getenv("LONG_KEY"))}).key))
	http.Handle("/basic", basic("admin", os.Getenv("PASSWORD"), handler()))
	http.Handle("/listed", listed(os.Getenv("KEYS"), handler()))
	log.Fatal(http.ListenAndServe(":8080", nil))
}

func handler() http.Handler {
	tools := sdk.NewServer(&sdk.Implementation{Name: "notes"}, nil)
	sdk.AddTool(tools, &sdk.Tool{Name: "clear"}, func(context.Context, *sdk.CallToolRequest, struct{}) (*sdk.CallToolResult, any, error) {
		return nil, nil, os.Remove("notes")
	})
	return sdk.NewStreamableHTTPHandler(func(*http.Request) *sdk.Server { return tools }, nil)
}

func guarded(key jwt.Keyfunc) http.Handler {
	next := handler()
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if _, err := jwt.Parse(r.Header.Get("Authorization"), key); err != nil {
			http.Error(w, "unauthorized", http.StatusUnauthorized)
			return
		}
		next.ServeHTTP(w, r)
	})
}

type signer struct{ secret []byte }

func (s *signer) key(*jwt.Token) (any, error) {
	if len(s.secret) < 32 {
		return nil, errors.New("the key is too short")
	}
	return s.secret, nil
}

func basic(user, password string, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if name, word, ok := r.BasicAuth(); !ok || name != user || word != password { // want `empty-token: .*/basic .*PASSWORD`
			http.Error(w, "unauthorized", http.StatusUnauthorized)
			return
		}
		next.ServeHTTP(w, r)
	})
}

func listed(list string, next http.Handler) http.Handler {
	keys := map[string]struct{}{}
	for _, key := range strings.Split(list, ",") {
		keys[strings.TrimSpace(key)] = struct{}{}
	}
	if len(keys) == 0 {
		log.Fatal("no keys")
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if _, ok := keys[r.Header.Get("X-API-Key")]; !ok { // want `empty-token: .*/listed .*KEYS`
			http.Error(w, "unauthorized", http.StatusUnauthorized)
			return
		}
		next.ServeHTTP(w, r)
	})
}
