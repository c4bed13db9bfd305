// Start-up takes too many branches to read them all. The one that refuses an empty key still counts.
package main

import (
	"log"
	"net/http"
	"os"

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

func main() {
	server := mcp.NewServer(&mcp.Implementation{Name: "stores"}, nil)
	handler := mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server }, nil)
	mux := http.NewServeMux()
	mux.Handle("/checked", guard(checkedKey, handler))
	mux.Handle("/loose", guard(looseKey, handler))
	log.Fatal(http.ListenAndServe(":8080", mux))
}
