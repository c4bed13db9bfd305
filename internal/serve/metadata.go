package serve

import (
	"encoding/json"
	"net/http"
	"slices"
	"strings"
)

// MetadataPath is where clients find the protected resource metadata (RFC 9728).
const MetadataPath = "/.well-known/oauth-protected-resource"

// MetadataPathFor returns that of one route.
func MetadataPathFor(routePath string) string {
	return MetadataPath + strings.TrimSuffix(routePath, "/")
}

// MetadataURL returns the address of the route's metadata.
func (g *Guard[V]) MetadataURL() string {
	return g.resource.Scheme + "://" + g.resource.Host + MetadataPathFor(g.resource.EscapedPath())
}

// Around returns a handler that serves the metadata, and gives route all other requests whose origin and host are known.
func (g *Guard[V]) Around(route http.Handler) http.Handler {
	route = g.origins.check(route)
	metadataPaths := []string{MetadataPath, MetadataPathFor(g.resource.Path), MetadataPathFor(g.Path)}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if slices.Contains(metadataPaths, strings.TrimSuffix(r.URL.Path, "/")) {
			g.serveMetadata(w, r)
		} else {
			route.ServeHTTP(w, r)
		}
	})
}

func (g *Guard[V]) serveMetadata(w http.ResponseWriter, r *http.Request) {
	if g.cfg.NoIssuer {
		http.NotFound(w, r)
		return
	}
	document, _ := json.Marshal(struct { // strings always marshal
		Resource string   `json:"resource"`
		Name     string   `json:"resource_name,omitempty"`
		Issuers  []string `json:"authorization_servers"`
		Scopes   []string `json:"scopes_supported,omitempty"`
		Methods  []string `json:"bearer_methods_supported"`
	}{g.cfg.Resource, g.cfg.Name, []string{g.cfg.Issuer}, g.Scopes.spell(g.Scopes.supported), []string{"header"}})
	ServePublic(w, r, document)
}

// ServePublic answers with a JSON document that any page may read.
func ServePublic(w http.ResponseWriter, r *http.Request, document []byte) {
	w.Header().Set("Access-Control-Allow-Origin", "*")
	switch r.Method {
	case http.MethodGet, http.MethodHead:
		w.Header().Set("Content-Type", "application/json")
		_, _ = w.Write(document) // it fails only if the client has gone
	case http.MethodOptions:
		w.Header().Set("Access-Control-Allow-Methods", "GET, OPTIONS")
		w.Header().Set("Access-Control-Allow-Headers", "*") // MCP clients send their protocol version
		w.WriteHeader(http.StatusNoContent)
	default:
		w.Header().Set("Allow", "GET, HEAD, OPTIONS")
		http.Error(w, "Method not allowed", http.StatusMethodNotAllowed)
	}
}
