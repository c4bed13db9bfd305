package serve

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/mcplint/mcplint/capability"
)

// DefaultMaxBodyBytes is also the limit of the MCP SDK.
const DefaultMaxBodyBytes = 4 << 20

// Config holds the settings that the adapters with a bearer token share. They are documented in mcpadapter.Config.
type Config[V any] struct {
	Package, Surface string
	// WriteFailure is for a protocol whose clients read no problem. It may be nil.
	WriteFailure func(http.ResponseWriter, *http.Request, *capability.Error)

	Name, Resource, Issuer string
	Audience, ScopePrefix  string
	NoIssuer               bool
	Verify                 func(context.Context, string) (capability.Claims, error)
	Caller                 func(context.Context, capability.Claims) (capability.Caller[V], error)
	Scopes                 map[string][]capability.Permission
	RequiredScopes         []string
	MapError               func(error) *capability.Error
	Hook                   capability.Hook
	Origins, Hosts         []string
	Path                   string
	MaxBodyBytes           int64
	ApprovalTimeout        time.Duration
	Approvals              capability.ApprovalStore
	Logger                 *slog.Logger
}

// NewGuard returns the guard and the service of a route. If its auth is unset, the guard is [Guard.Unset].
func NewGuard[V any](cfg Config[V], ops []*Operation[V]) (*Guard[V], error) {
	scopes, err := newScopes(&cfg, ops)
	switch {
	case err != nil:
		return nil, err
	case cfg.ApprovalTimeout < 0 || cfg.MaxBodyBytes < 0:
		return nil, errors.New("ApprovalTimeout and MaxBodyBytes cannot be negative")
	case cfg.NoIssuer && cfg.Issuer != "":
		return nil, errors.New("NoIssuer and Issuer cannot both be set")
	}
	g := &Guard[V]{cfg: cfg, MaxBodyBytes: cmp.Or(cfg.MaxBodyBytes, DefaultMaxBodyBytes), Service: Service[V]{
		Package: cfg.Package, Surface: cfg.Surface, Caller: cfg.Caller, Scopes: scopes, MapError: cfg.MapError, Hook: cfg.Hook,
		Questions: NewQuestions(cfg.Approvals, cfg.ApprovalTimeout), Log: cmp.Or(cfg.Logger, slog.Default()),
	}}
	if missing := cfg.missingAuth(); missing != nil {
		g.Unset = g.refuseAll(cfg.WriteFailure, missing)
		return g, nil
	}
	resource, ok := parseWebURL(cfg.Resource)
	if !ok {
		return nil, fmt.Errorf("Resource %q is not an http or https URL without query or fragment", cfg.Resource) //nolint:staticcheck // it names a field
	}
	g.resource, g.Path = resource, strings.TrimSuffix(cmp.Or(cfg.Path, resource.Path), "/")
	g.origins, err = newOrigins(resource, cfg.Origins, cfg.Hosts)
	return g, err
}

// missingAuth names the fields that must be set before any call is served.
func (cfg *Config[V]) missingAuth() []string {
	var missing []string
	if cfg.Resource == "" {
		missing = append(missing, "Config.Resource")
	}
	if cfg.Issuer == "" && !cfg.NoIssuer {
		missing = append(missing, "Config.Issuer")
	}
	if cfg.Verify == nil {
		missing = append(missing, "Config.Verify")
	}
	if cfg.Caller == nil {
		missing = append(missing, "Config.Caller")
	}
	return missing
}

// RefuseAll logs which settings are missing, and returns a handler that answers 401.
func (s *Service[V]) RefuseAll(missing ...string) http.Handler { return s.refuseAll(nil, missing) }

var errUnset = &capability.Error{Code: capability.CodeUnauthorized, Message: "This server's authentication is not configured."}

func (s *Service[V]) refuseAll(write func(http.ResponseWriter, *http.Request, *capability.Error), missing []string) http.Handler {
	message := s.Package + ": auth is not configured, so every call is refused"
	log := s.Log.With("missing", strings.Join(missing, ", "))
	log.Error(message)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		log.WarnContext(r.Context(), message)
		w.Header().Set("WWW-Authenticate", "Bearer")
		if write != nil {
			write(w, r, errUnset)
		} else {
			WriteProblem(w, Outcome{Failure: errUnset})
		}
	})
}

func parseWebURL(text string) (*url.URL, bool) {
	u, err := url.Parse(text)
	return u, err == nil && (u.Scheme == "https" || u.Scheme == "http") && u.Hostname() != "" &&
		u.User == nil && !strings.ContainsAny(text, `?#"`)
}

// Prefixed returns an error of a constructor with its package's name on each line. It accepts nil.
func Prefixed(pkg string, err error) error {
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		faults := joined.Unwrap()
		for i, fault := range faults {
			faults[i] = Prefixed(pkg, fault)
		}
		return errors.Join(faults...)
	} else if err != nil {
		return fmt.Errorf("%s: %w", pkg, err)
	}
	return nil
}
