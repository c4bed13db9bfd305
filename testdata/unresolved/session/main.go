// A session check has a way past it that cannot be read.
package main

import (
	crand "crypto/rand"
	"log"
	"math/rand/v2"
	"net/http"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

var session = crand.Text()

func main() {
	tools := sdk.NewServer(&sdk.Implementation{Name: "notes"}, nil)
	mux := http.NewServeMux()
	mux.Handle("/mcp", sdk.NewStreamableHTTPHandler(func(*http.Request) *sdk.Server { return tools }, nil))
	log.Fatal(http.ListenAndServe(":8080", sampled(mux)))
}

func sampled(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/mcp" && rand.IntN(10) == 0 {
			if cookie, err := r.Cookie("session"); err != nil || cookie.Value != session { // want `guard: cannot work out whether the session check sampled refuses every stranger`
				http.Redirect(w, r, "/login", http.StatusSeeOther)
				return
			}
		}
		next.ServeHTTP(w, r)
	})
}
