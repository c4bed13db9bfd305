package main

import (
	"log"
	"net/http"
	"net/http/httputil"
	"net/url"

	"github.com/mark3labs/mcp-go/server"
)

func main() {
	go func() { log.Fatal(server.ServeStdio(server.NewMCPServer("manager", "1"))) }()
	proxy := httputil.NewSingleHostReverseProxy(&url.URL{Scheme: "http", Host: "127.0.0.1:9000"})
	http.HandleFunc("/.well-known/oauth-protected-resource", func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write([]byte("{}")) })
	http.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Authorization") == "" {
			w.Header().Set("WWW-Authenticate", `Bearer realm="proxy"`) // want `no-metadata-url: the program serves protected-resource metadata`
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		proxy.ServeHTTP(w, r)
	})
	log.Fatal(http.ListenAndServe(":8080", nil))
}
