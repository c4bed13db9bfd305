// Start-up takes too many branches to read them all. Those that bear on a guard still count.
package main

import (
	"errors"
	"log"
	"net/http"
	"os"
	"slices"
	"strings"

	"github.com/golang-jwt/jwt/v5"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

var stores = []string{"A", "B", "C", "D", "E", "F", "G", "H", "I", "J", "K", "L", "M", "N", "O", "P"}

func checkStores() {
	for _, store := range stores {
		if os.Getenv(store+"_URL") != "" && os.Getenv(store+"_USER") == "" {
			log.Fatal("a store has no user")
		}
	}
	for _, store := range stores {
		if os.Getenv(store+"_URL") != "" && os.Getenv(store+"_REGION") == "" {
			log.Fatal("a store has no region")
		}
	}
}

func init() {
	checkStores()
	if os.Getenv("CHECKED_KEY") == "" {
		log.Fatal("CHECKED_KEY is not set")
	}
}

func guard(key jwt.Keyfunc, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if _, err := jwt.Parse(r.Header.Get("Authorization"), key); err != nil {
			http.Error(w, "unauthorized", http.StatusUnauthorized)
			return
		}
		next.ServeHTTP(w, r)
	})
}

func checkedKey(*jwt.Token) (any, error) { return []byte(os.Getenv("CHECKED_KEY")), nil }

func looseKey(*jwt.Token) (any, error) {
	return []byte(os.Getenv("LOOSE_KEY")), nil // want `empty-key: MCP endpoint /loose .* \$LOOSE_KEY is unset`
}

func keyFromFile() (jwt.Keyfunc, error) {
	key, err := os.ReadFile("key")
	if err != nil {
		return nil, err
	}
	return func(*jwt.Token) (any, error) { return key, nil }, nil
}

func ifReadable(next http.Handler) http.Handler {
	key, err := keyFromFile()
	if err != nil { // want `setup-failed: MCP endpoint /file lets everyone in when os.ReadFile fails`
		return next
	}
	return guard(key, next)
}

func anyOf(list string, next http.Handler) http.Handler {
	var keys []string
	for _, key := range strings.Split(list, ",") {
		if key != "" {
			keys = append(keys, key)
		}
	}
	if len(keys) == 0 { // want `unset: MCP endpoint /list lets everyone in when \$KEYS is unset`
		return next
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if slices.Contains(keys, r.Header.Get("X-API-Key")) {
			next.ServeHTTP(w, r)
		}
	})
}

func validate() error {
	var problems []string
	if os.Getenv("TOKEN") == "" {
		problems = append(problems, "TOKEN is not set")
	}
	if len(problems) > 0 {
		return errors.New(strings.Join(problems, "; "))
	}
	return nil
}

func requireToken(token string, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if token == "" || r.Header.Get("Authorization") == "Bearer "+token {
			next.ServeHTTP(w, r)
		}
	})
}

func main() {
	if err := validate(); err != nil {
		log.Fatal(err)
	}
	server := mcp.NewServer(&mcp.Implementation{Name: "stores"}, nil)
	handler := mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server }, nil)
	mux := http.NewServeMux()
	mux.Handle("/checked", guard(checkedKey, handler))
	mux.Handle("/loose", guard(looseKey, handler))
	mux.Handle("/file", ifReadable(handler))
	mux.Handle("/list", anyOf(os.Getenv("KEYS"), handler))
	mux.Handle("/validated", requireToken(os.Getenv("TOKEN"), handler))
	log.Fatal(http.ListenAndServe(":8080", mux))
}
