package routing

import (
	"cmp"
	"net/http"
	"net/url"
	"strings"
	"testing"
)

// FuzzSplitPattern holds that net/http sends a request with the method and path that were read to that pattern.
func FuzzSplitPattern(f *testing.F) {
	for _, pattern := range []string{"/mcp", "POST /mcp", "GET\t/sse", "DELETE  \t /mcp/", " /mcp", "GET /a b"} {
		f.Add(pattern)
	}
	f.Fuzz(func(t *testing.T, pattern string) {
		method, path := splitPattern(pattern)
		mux := http.NewServeMux()
		if !accepts(mux, pattern) || strings.ContainsAny(path, "{%") || strings.Contains(path, "//") || strings.Contains(path, "/.") {
			return // it is refused, or it has wildcards or is cleaned before it is matched
		}
		slash := strings.IndexByte(path, '/')
		if strings.ContainsAny(path[:slash], ":[]") {
			return // the host would be taken apart
		}
		request := &http.Request{Method: cmp.Or(method, http.MethodPut), Host: path[:slash], URL: &url.URL{Host: path[:slash], Path: path[slash:]}}
		if _, matched := mux.Handler(request); matched != pattern {
			t.Errorf("%q was read as %q and %q, which net/http sends to %q", pattern, method, path, matched)
		}
	})
}

func accepts(mux *http.ServeMux, pattern string) (ok bool) {
	defer func() { ok = recover() == nil }()
	mux.Handle(pattern, http.NotFoundHandler())
	return true
}
