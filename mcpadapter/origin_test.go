package mcpadapter_test

import (
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/mcplint/mcplint/mcpadapter"
)

func TestOrigin(t *testing.T) {
	a := start(t, func(cfg *config) { cfg.Origins = []string{"https://App.test:443/"} })
	for _, origin := range []string{a.server.URL, "https://app.test"} {
		got := a.post(token("ann"), initialize, "Origin", origin)
		wantEqual(t, got.status, http.StatusOK)
		wantEqual(t, got.header.Get("Access-Control-Allow-Origin"), origin)
		wantText(t, got.header.Get("Access-Control-Expose-Headers"), "Mcp-Session-Id", "WWW-Authenticate")

		preflight := request(t, http.MethodOptions, a.url, "", "Origin", origin, "Access-Control-Request-Headers", "authorization")
		wantEqual(t, preflight.status, http.StatusNoContent)
		wantEqual(t, preflight.header.Get("Access-Control-Allow-Headers"), "authorization")
	}
	for _, origin := range []string{"https://other.test", "https://app.test.other.test", "http://app.test", "https://app.test:8443", "null"} {
		for _, method := range []string{http.MethodPost, http.MethodGet, http.MethodOptions} {
			got := request(t, method, a.url, initialize, "Origin", origin, "Authorization", "Bearer "+token("ann"))
			wantEqual(t, got.status, http.StatusForbidden)
			wantEqual(t, got.header.Get("Access-Control-Allow-Origin"), "")
		}
	}
}

func TestHostOnLoopback(t *testing.T) {
	a := start(t, func(cfg *config) { cfg.Resource, cfg.Hosts = "https://things.test/mcp", []string{"upstream"} })
	for host, want := range map[string]int{
		"things.test": http.StatusOK, "Things.test:443": http.StatusOK, "upstream:8080": http.StatusOK,
		"localhost:1": http.StatusOK, "[::1]:1": http.StatusOK,
		"other.test": http.StatusForbidden, "localhost.other.test": http.StatusForbidden,
	} {
		if got := a.post(token("ann"), initialize, "Host", host).status; got != want {
			t.Errorf("Host %s: status %d, want %d", host, got, want)
		}
	}
}

func TestBehindAReverseProxy(t *testing.T) {
	bothGenerations(t, func(t *testing.T, version string) {
		a := start(t, func(cfg *config) { cfg.Resource, cfg.Path = "https://things.test/api/mcp", "/mcp" })
		proxy := httptest.NewServer(&httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) {
			r.Out.URL.Scheme, r.Out.URL.Host = "http", a.server.Listener.Addr().String()
			r.Out.URL.Path = strings.TrimPrefix(r.In.URL.Path, "/api")
			r.Out.Host = "things.test"
			r.Out.Header.Set("X-Forwarded-Host", "other.test")
		}})
		t.Cleanup(proxy.Close)

		metadataPath := mcpadapter.MetadataPath + "/api/mcp"
		wantText(t, request(t, http.MethodPost, proxy.URL+"/api/mcp", initialize).header.Get("WWW-Authenticate"), `"https://things.test`+metadataPath+`"`)
		wantText(t, request(t, http.MethodGet, proxy.URL+metadataPath, "").body, `"resource":"https://things.test/api/mcp"`)

		session := dial(t, &mcp.StreamableClientTransport{Endpoint: proxy.URL + "/api/mcp", HTTPClient: bearer(token("ann"))}, version, approving())
		wantEqual(t, call(t, session, "remove", `{"id":7}`), `{"viewer":"ann","id":7}`)
	})
}
