// A library wraps the guard's errors, and leaves none of them nil.
package main

import (
	"crypto/subtle"
	"errors"
	"log"
	"net/http"

	"github.com/Southclaws/fault"
	"github.com/Southclaws/fault/ftag"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

var errStranger = errors.New("unknown token")

func authenticate(r *http.Request) error {
	if subtle.ConstantTimeCompare([]byte(r.Header.Get("Authorization")), []byte("Bearer sesame")) != 1 {
		return fault.Wrap(errStranger, ftag.With(ftag.Unauthenticated))
	}
	return nil
}

func main() {
	server := mcp.NewServer(&mcp.Implementation{Name: "notes"}, nil)
	handler := mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server }, nil)
	http.HandleFunc("/mcp", func(w http.ResponseWriter, r *http.Request) {
		if err := authenticate(r); err != nil {
			http.Error(w, "unauthorized", http.StatusUnauthorized)
			return
		}
		handler.ServeHTTP(w, r)
	})
	log.Fatal(http.ListenAndServe(":8080", nil))
}
