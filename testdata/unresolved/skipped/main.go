// Exemptions that are safe, and others that may or may not be in a caller's hands.
package main

import (
	"bytes"
	"encoding/json"
	"io"
	"net"
	"net/http"
	"os"
	"strings"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

func main() {
	mux := http.NewServeMux()
	mux.Handle("/preflight", unless(func(r *http.Request) bool {
		return r.Method == http.MethodOptions && r.Header.Get("Origin") != ""
	}))
	mux.Handle("/public", unless(func(r *http.Request) bool {
		return r.URL.Path == "/healthz"
	}))
	mux.Handle("/peer", unless(func(r *http.Request) bool {
		return net.ParseIP(peer(r)).IsLoopback()
	}))
	mux.Handle("/parsed", unless(func(r *http.Request) bool {
		ip := net.ParseIP(peer(r))
		return ip != nil && ip.IsLoopback()
	}))
	mux.Handle("/direct", unless(func(r *http.Request) bool {
		return (peer(r) == "127.0.0.1" || strings.HasPrefix(r.RemoteAddr, "[::1]:")) && r.Header.Get("X-Forwarded-For") == ""
	}))
	mux.Handle("/listing", unless(func(r *http.Request) bool {
		m := method(r)
		return m == "initialize" || m == "ping" || m == "tools/list" || strings.HasPrefix(m, "notifications/")
	}))
	mux.Handle("/calls", unless(func(r *http.Request) bool {
		return method(r) != "tools/call"
	}))
	mux.Handle("/secret", unless(func(r *http.Request) bool { // want `guard: .* /secret, .* which a caller may control`
		return r.Header.Get("X-Internal") == os.Getenv("INTERNAL")
	}))
	mux.Handle("/private", unless(func(r *http.Request) bool { // want `guard: .* /private, .* which a caller may control`
		return net.ParseIP(peer(r)).IsPrivate()
	}))
	mux.Handle("/session", unless(func(r *http.Request) bool { // want `guard: .* /session, .* which a caller may control`
		return r.Header.Get("Mcp-Session-Id") != ""
	}))
	mux.Handle("/proxy", unless(func(r *http.Request) bool { // want `guard: .* /proxy, .* which a caller may control`
		return os.Getenv("TRUST_PROXY") != "" && r.Header.Get("X-Real-IP") == "127.0.0.1"
	}))
	mux.Handle("/reads", unless(func(r *http.Request) bool { // want `guard: .* /reads, .* which a caller may control`
		return method(r) == "resources/read"
	}))
	http.ListenAndServe(":8080", mux)
}

func unless(exempt func(*http.Request) bool) http.Handler {
	tools := sdk.NewServer(&sdk.Implementation{Name: "notes"}, nil)
	next := sdk.NewStreamableHTTPHandler(func(*http.Request) *sdk.Server { return tools }, nil)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !exempt(r) && r.Header.Get("Authorization") != "Bearer 0123456789abcdef" {
			http.Error(w, "unauthorized", http.StatusUnauthorized)
			return
		}
		next.ServeHTTP(w, r)
	})
}

func peer(r *http.Request) string {
	host, _, _ := net.SplitHostPort(r.RemoteAddr)
	return host
}

func method(r *http.Request) string {
	var message struct{ Method string }
	body, _ := io.ReadAll(r.Body)
	r.Body = io.NopCloser(bytes.NewReader(body))
	json.Unmarshal(body, &message)
	return message.Method
}
