// The tailnet says who a connection is from.
package main

import (
	"net/http"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"tailscale.com/client/local"
)

func main() {
	var tailnet local.Client
	members, guests := handler(), handler()
	http.HandleFunc("/members", func(w http.ResponseWriter, r *http.Request) {
		if _, err := tailnet.WhoIs(r.Context(), r.RemoteAddr); err != nil {
			http.Error(w, "not on the tailnet", http.StatusForbidden)
			return
		}
		members.ServeHTTP(w, r)
	})
	http.HandleFunc("/guests", func(w http.ResponseWriter, r *http.Request) { // want `every-interface: MCP endpoint /guests`
		if who, err := tailnet.WhoIs(r.Context(), r.RemoteAddr); err == nil {
			w.Header().Set("X-Seen-As", who.UserProfile.LoginName)
		}
		guests.ServeHTTP(w, r)
	})
	http.ListenAndServe(":8080", nil)
}

func handler() http.Handler {
	tools := mcp.NewServer(&mcp.Implementation{Name: "notes"}, nil)
	return mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return tools }, nil)
}
