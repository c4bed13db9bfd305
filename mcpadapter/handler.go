package mcpadapter

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/auth"
	"github.com/modelcontextprotocol/go-sdk/oauthex"
)

// MetadataPath is where clients find the protected resource metadata (RFC 9728).
// It is also served with the route's path appended.
const MetadataPath = "/.well-known/oauth-protected-resource"

// PublicPaths returns the paths to mount the handler on: the route and both
// metadata paths. They must skip the app's session check, and should be matched
// exactly.
func PublicPaths(routePath string) []string {
	return slices.Compact([]string{routePath, MetadataPath, metadataPathFor(routePath)})
}

func metadataPathFor(routePath string) string {
	return MetadataPath + strings.TrimSuffix(routePath, "/")
}

// NewHandler returns a handler for the MCP route and the metadata paths; see
// [PublicPaths]. It speaks protocol 2025-03-26 to 2025-11-25 with sessions, and
// 2026-07-28 without.
//
// A faulty tool, or a duplicate, invalid or reserved name, is an error. Unset
// auth is not, so that the rest of an app can start: the handler then refuses
// every call, and logs what is missing.
func NewHandler[V any](cfg Config[V], tools ...Tool[V]) (http.Handler, error) {
	log := cmp.Or(cfg.Logger, slog.Default())
	catalog, err := newCatalog(cfg.Name, tools)
	if err != nil {
		return nil, err
	}
	scopes, err := newScopes(&cfg, tools)
	if err != nil {
		return nil, err
	}
	if cfg.SessionTimeout < 0 || cfg.ApprovalTimeout < 0 {
		return nil, errors.New("mcpadapter: SessionTimeout and ApprovalTimeout cannot be negative")
	}
	if missing := cfg.missingAuth(); missing != nil {
		return refuseAll(log, missing), nil
	}
	resource, ok := parseWebURL(cfg.Resource)
	if !ok {
		return nil, fmt.Errorf("mcpadapter: Resource %q is not an http or https URL without query or fragment", cfg.Resource)
	}
	origins, err := newOrigins(resource, cfg.Origins, cfg.Hosts)
	if err != nil {
		return nil, err
	}

	guard := &guard[V]{
		cfg: cfg, scopes: scopes, catalog: catalog, log: log,
		metadataURL: resource.Scheme + "://" + resource.Host + metadataPathFor(resource.EscapedPath()),
	}
	service := &service[V]{
		identify: guard.identify, mapError: cfg.MapError, log: log,
		questions: newQuestions(cfg.Approvals, cfg.ApprovalTimeout),
	}
	sessions := newSessions(service.newServer(cfg.Name, cfg.Version, catalog), cmp.Or(cfg.SessionTimeout, defaultSessionTimeout))
	route := origins.check(guard.check(sessions))
	metadata := auth.ProtectedResourceMetadataHandler(&oauthex.ProtectedResourceMetadata{
		Resource:               cfg.Resource,
		ResourceName:           cfg.Name,
		AuthorizationServers:   []string{cfg.Issuer},
		ScopesSupported:        scopes.supported,
		BearerMethodsSupported: []string{"header"},
	})

	routePath := strings.TrimSuffix(cmp.Or(cfg.Path, resource.Path), "/")
	metadataPaths := []string{MetadataPath, metadataPathFor(resource.Path), metadataPathFor(routePath)}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch path := strings.TrimSuffix(r.URL.Path, "/"); {
		case slices.Contains(metadataPaths, path):
			metadata.ServeHTTP(w, r)
		case path == routePath, routePath == "": // a bare origin names the server, wherever it is mounted
			route.ServeHTTP(w, r)
		default:
			http.NotFound(w, r)
		}
	}), nil
}

func refuseAll(log *slog.Logger, missing []string) http.Handler {
	const message = "mcpadapter: auth is not configured, so every call is refused"
	log = log.With("missing", strings.Join(missing, ", "))
	log.Error(message)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		log.WarnContext(r.Context(), message)
		w.Header().Set("WWW-Authenticate", "Bearer")
		http.Error(w, "this server's authentication is not configured", http.StatusUnauthorized)
	})
}

func parseWebURL(text string) (*url.URL, bool) {
	u, err := url.Parse(text)
	return u, err == nil && (u.Scheme == "https" || u.Scheme == "http") && u.Hostname() != "" &&
		u.User == nil && !strings.ContainsAny(text, `?#"`)
}
