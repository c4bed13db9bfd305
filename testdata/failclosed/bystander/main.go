// A setting that only lets the program start is no opt-out of its guard.
package main

import (
	"flag"
	"log"
	"net/http"
	"os"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

func main() {
	noAuth := flag.Bool("no-auth", false, "")
	insecure := flag.Bool("insecure", false, "trust any certificate of the database")
	flag.Parse()
	key := os.Getenv("API_KEY")
	if key == "" || !*insecure && os.Getenv("DATABASE_CA") == "" {
		log.Fatal("not set up")
	}
	server := mcp.NewServer(&mcp.Implementation{Name: "notes"}, nil)
	tools := mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server }, nil)
	http.ListenAndServe(":8080", http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if *noAuth { // want `opt-out: .*no-auth`
			tools.ServeHTTP(w, r)
		} else if r.Header.Get("X-Api-Key") == key {
			tools.ServeHTTP(w, r)
		} else {
			w.WriteHeader(http.StatusUnauthorized)
		}
	}))
}
