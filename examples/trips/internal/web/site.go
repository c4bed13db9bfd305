// Package web is the adapter for people: pages and forms over the same use-cases as the tools,
// with a cookie session where the tools have a bearer token.
package web

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/alexedwards/scs/v2"
	"github.com/coreos/go-oidc/v3/oidc"
	"golang.org/x/oauth2"

	"github.com/mcplint/mcplint/capability"
	"github.com/mcplint/mcplint/examples/trips/internal/maplink"
	"github.com/mcplint/mcplint/examples/trips/internal/trips"
)

// CallbackPath is where the identity provider sends the browser after sign-in.
const CallbackPath = "/login/callback"

const maxFormBytes = 96 << 10

// Config says where the site is, and who it is to the OpenID Connect provider.
type Config struct {
	BaseURL, Issuer        string
	ClientID, ClientSecret string
}

// Site serves the pages and keeps the sessions.
type Site struct {
	baseURL  string
	service  *trips.Service
	sessions *scs.SessionManager
	oauth    oauth2.Config
	idTokens *oidc.IDTokenVerifier
	client   *http.Client
	saves    saves
}

// New reads the provider's metadata, so the provider has to be up.
func New(ctx context.Context, service *trips.Service, cfg Config) (*Site, error) {
	client := &http.Client{Timeout: 10 * time.Second}
	provider, err := oidc.NewProvider(oidc.ClientContext(ctx, client), cfg.Issuer)
	if err != nil {
		return nil, fmt.Errorf("identity provider %s: %w", cfg.Issuer, err)
	}
	sessions := scs.New()
	sessions.Cookie.Name = "trips_session"
	sessions.Cookie.Secure = strings.HasPrefix(cfg.BaseURL, "https:")
	return &Site{
		baseURL:  cfg.BaseURL,
		service:  service,
		sessions: sessions,
		oauth: oauth2.Config{
			ClientID:     cfg.ClientID,
			ClientSecret: cfg.ClientSecret,
			Endpoint:     provider.Endpoint(),
			RedirectURL:  cfg.BaseURL + CallbackPath,
			Scopes:       []string{oidc.ScopeOpenID},
		},
		idTokens: provider.Verifier(&oidc.Config{ClientID: cfg.ClientID}),
		client:   client,
	}, nil
}

// Login serves /login and the paths below it. They are mounted outside RequireSession.
func (s *Site) Login() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /login", s.showLogin)
	mux.HandleFunc("GET /login/style.css", serveStyle)
	mux.HandleFunc("GET /login/start", s.startLogin)
	mux.HandleFunc("GET "+CallbackPath, s.finishLogin)
	mux.HandleFunc("POST /login/end", s.logout)
	mux.HandleFunc("/", notFound)
	return forBrowsers(s.sessions.LoadAndSave(mux))
}

// Pages serves what a signed-in user sees. It is mounted inside RequireSession.
func (s *Site) Pages() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /{$}", s.listTrips)
	mux.HandleFunc("GET /place", s.readMapsLink)
	mux.HandleFunc("POST /trips", s.createTrip)
	mux.HandleFunc("GET /trips/{trip}", s.showTrip)
	mux.HandleFunc("POST /trips/{trip}", s.updateTrip)
	mux.HandleFunc("POST /trips/{trip}/items", s.addItem)
	mux.HandleFunc("POST /trips/{trip}/items/{item}", s.changeItem)
	mux.HandleFunc("POST /trips/{trip}/items/{item}/remove", s.removeItem)
	mux.HandleFunc("POST /trips/{trip}/share", s.shareTrip)
	mux.HandleFunc("POST /trips/{trip}/unshare", s.unshareTrip)
	mux.HandleFunc("GET /trips/{trip}/{form...}", backToTrip) // the address that a refused form is left at
	mux.HandleFunc("GET /trips", backToTrip)
	mux.HandleFunc("/", notFound)
	return forBrowsers(s.saves.once(mux))
}

// RequireSession sends a request with no session to the sign-in page, unless its path is
// exactly one of publicPaths.
func (s *Site) RequireSession(publicPaths []string, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if slices.Contains(publicPaths, r.URL.Path) {
			next.ServeHTTP(w, r)
			return
		}
		viewer, ok := s.signedIn(r)
		if !ok {
			forBrowsers(http.HandlerFunc(s.askToSignIn)).ServeHTTP(w, r)
			return
		}
		next.ServeHTTP(w, r.WithContext(context.WithValue(r.Context(), viewerKey{}, viewer)))
	})
}

type viewerKey struct{}

// callerOf returns the signed-in user. With no session it returns a caller that holds nothing.
func callerOf(r *http.Request) capability.Caller[trips.Viewer] {
	viewer, ok := r.Context().Value(viewerKey{}).(trips.Viewer)
	if !ok {
		return capability.Caller[trips.Viewer]{}
	}
	return capability.Caller[trips.Viewer]{
		Viewer: viewer,
		Grant: capability.FromPermissions(
			trips.PermissionRead, trips.PermissionWrite, trips.PermissionShare, maplink.PermissionRead),
		Approval: capability.AllowAll, // the user's click is the approval
	}
}

// forBrowsers refuses forms posted from other sites, forbids foreign scripts and framing, and reads the form.
func forBrowsers(next http.Handler) http.Handler {
	return http.NewCrossOriginProtection().Handler(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy",
			"default-src 'none'; style-src 'self'; script-src 'self'; connect-src 'self'; form-action 'self'; frame-ancestors 'none'; base-uri 'none'")
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Cache-Control", "no-store") // or Back would show a page after its user has signed out
		r.Body = http.MaxBytesReader(w, r.Body, maxFormBytes)
		if err := r.ParseForm(); err != nil {
			renderProblem(w, r, http.StatusBadRequest, "The form could not be read: "+err.Error()+".")
			return
		}
		next.ServeHTTP(w, r)
	}))
}
