// A server may do without a key on loopback. An empty host is not that.
package main

import (
	"flag"
	"log"
	"net"
	"net/http"
	"os"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

var (
	named  = flag.String("named", "127.0.0.1:8080", "")
	parsed = flag.String("parsed", "127.0.0.1:8081", "")
	strict = flag.String("strict", "127.0.0.1:8082", "")
)

func main() {
	flag.Parse()
	go serveNamed()
	go serveParsed()
	serveStrict()
}

func serveNamed() {
	handler := guarded(func(*http.Request) bool { return true })
	if key := os.Getenv("NAMED_KEY"); key != "" { // want `unset: .* when \$NAMED_KEY is unset.* also passes an address of every interface`
		handler = keyed(key)
	} else if host, _, _ := net.SplitHostPort(*named); host != "" && host != "localhost" && host != "127.0.0.1" {
		log.Fatal("other machines need a key")
	}
	log.Fatal(http.ListenAndServe(*named, handler))
}

func serveParsed() {
	handler := guarded(func(*http.Request) bool { return true })
	host, _, _ := net.SplitHostPort(*parsed)
	if key := os.Getenv("PARSED_KEY"); key != "" { // want `unset: .* when \$PARSED_KEY is unset.* also passes an address of every interface`
		handler = keyed(key)
	} else if ip := net.ParseIP(host); !ip.IsLoopback() && !ip.IsUnspecified() {
		log.Fatal("other machines need a key")
	}
	log.Fatal(http.ListenAndServe(*parsed, handler))
}

func serveStrict() {
	handler := guarded(func(*http.Request) bool { return true })
	host, _, _ := net.SplitHostPort(*strict)
	if key := os.Getenv("STRICT_KEY"); key != "" {
		handler = keyed(key)
	} else if ip := net.ParseIP(host); host != "localhost" && (ip == nil || !ip.IsLoopback()) {
		log.Fatal("other machines need a key")
	}
	log.Fatal(http.ListenAndServe(*strict, handler))
}

func keyed(key string) http.Handler {
	return guarded(func(r *http.Request) bool { return r.Header.Get("X-API-Key") == key })
}

// guarded lets a request on to the tools if admits says so.
func guarded(admits func(*http.Request) bool) http.Handler {
	tools := sdk.NewServer(&sdk.Implementation{Name: "notes"}, nil)
	next := sdk.NewStreamableHTTPHandler(func(*http.Request) *sdk.Server { return tools }, nil)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !admits(r) {
			http.Error(w, "unauthorized", http.StatusUnauthorized)
			return
		}
		next.ServeHTTP(w, r)
	})
}
