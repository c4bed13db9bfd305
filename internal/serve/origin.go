package serve

import (
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
)

// origins keeps web pages of other sites away from the route, and lets the
// listed ones in.
type origins struct {
	allowed []string
	hosts   []string
}

func newOrigins(resource *url.URL, listed, hosts []string) (*origins, error) {
	o := &origins{allowed: []string{originOf(resource)}, hosts: []string{hostname(resource.Host)}}
	for _, text := range listed {
		u, err := url.Parse(text)
		if err != nil || u.Scheme == "" || u.Host == "" || strings.Trim(u.Path, "/") != "" || strings.Contains(text, "*") {
			return nil, fmt.Errorf("origin %q is not of the form scheme://host[:port]", text)
		}
		o.allowed = append(o.allowed, originOf(u))
	}
	for _, host := range hosts {
		o.hosts = append(o.hosts, hostname(host))
	}
	return o, nil
}

// originOf spells an origin as browsers do.
func originOf(u *url.URL) string {
	defaultPort := map[string]string{"http": ":80", "https": ":443"}[u.Scheme]
	return u.Scheme + "://" + strings.TrimSuffix(strings.ToLower(u.Host), defaultPort)
}

func hostname(hostPort string) string {
	return strings.ToLower((&url.URL{Host: hostPort}).Hostname())
}

func isLoopback(hostPort string) bool {
	host := hostname(hostPort)
	ip, err := netip.ParseAddr(host)
	return host == "localhost" || err == nil && ip.IsLoopback()
}

func (o *origins) check(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if o.rebound(r) {
			http.Error(w, "this Host is not allowed", http.StatusForbidden)
			return
		}
		origin := r.Header.Get("Origin")
		if origin == "" {
			next.ServeHTTP(w, r)
			return
		}
		header := w.Header()
		header.Add("Vary", "Origin")
		if !slices.Contains(o.allowed, origin) {
			http.Error(w, "this Origin is not allowed", http.StatusForbidden)
			return
		}
		header.Set("Access-Control-Allow-Origin", origin)
		if r.Method == http.MethodOptions { // a preflight, which browsers send without the token
			header.Set("Access-Control-Allow-Methods", "GET, POST, PUT, PATCH, DELETE")
			header.Set("Access-Control-Allow-Headers", r.Header.Get("Access-Control-Request-Headers"))
			w.WriteHeader(http.StatusNoContent)
			return
		}
		header.Set("Access-Control-Expose-Headers", "Mcp-Session-Id, WWW-Authenticate, Content-Disposition, Api-Version, Error-Code, Approval-State, Approval-Message-Bin")
		next.ServeHTTP(w, r)
	})
}

// rebound reports whether a request came over loopback under a stranger's name,
// as it does after DNS rebinding.
func (o *origins) rebound(r *http.Request) bool {
	if slices.Contains(o.hosts, hostname(r.Host)) || isLoopback(r.Host) {
		return false
	}
	local, ok := r.Context().Value(http.LocalAddrContextKey).(*net.TCPAddr)
	return ok && local.IP.IsLoopback()
}
