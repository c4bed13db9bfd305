package mcpadapter

import (
	"context"
	"log/slog"
	"time"

	"github.com/mcplint/mcplint/capability"
)

const (
	defaultSessionTimeout  = 30 * time.Minute
	defaultApprovalTimeout = 5 * time.Minute
)

// Config describes an MCP route. Until Resource, Issuer, Verify and Caller are
// all set, the route refuses every call.
type Config[V any] struct {
	// Name and Version identify the server to clients.
	Name, Version string
	// Resource is the route's canonical URL, and the audience of its tokens.
	Resource string
	// Issuer is the authorization server, exactly as its tokens spell it.
	Issuer string
	// Verify proves a token genuine. The adapter then checks issuer, audience,
	// expiry and subject itself. [JWTVerifier] returns the usual one.
	Verify func(ctx context.Context, token string) (Claims, error)
	// Caller runs for each call, after those checks. Its errors are mapped like a
	// handler's: return capability.ErrForbidden for a user with no account.
	Caller func(context.Context, Claims) (capability.Caller[V], error)

	// Scopes lists the permissions that each scope lets through. A call needs its
	// permission both in the grant and under one of the token's scopes, so a scope
	// only narrows. If Scopes is empty, the grant alone decides.
	Scopes map[string][]capability.Permission
	// RequiredScopes must all be in the token of every request.
	RequiredScopes []string

	// MapError turns an error of the app into one that an agent may read. Where
	// it returns nil, the error is logged and the client gets [CodeInternal].
	MapError func(error) *ToolError

	// Origins lists the web origins, such as "https://app.example.com", whose
	// pages may call the route. The origin of Resource always may.
	Origins []string
	// Hosts lists the Host headers, beside loopback names and the host of
	// Resource, that a proxy on the same machine may send.
	Hosts []string
	// Path is the route's path as this process sees it, where a proxy rewrites
	// it. The default is the path of Resource.
	Path string

	// SessionTimeout ends an idle session. The default is 30 minutes.
	SessionTimeout time.Duration
	// ApprovalTimeout is how long a human has to answer. The default is 5 minutes.
	ApprovalTimeout time.Duration
	// Approvals holds open questions. The default is this process's memory;
	// replicas need a shared store.
	Approvals ApprovalStore

	// Logger gets refused tokens, unmapped errors and panics. The default is slog.Default.
	Logger *slog.Logger
}

// Claims is what a genuine token says.
type Claims struct {
	Issuer, Subject  string
	Audience, Scopes []string
	Expiry           time.Time
	Extra            map[string]any
}

// missingAuth names the fields that must be set before any call is served.
func (cfg *Config[V]) missingAuth() []string {
	var missing []string
	if cfg.Resource == "" {
		missing = append(missing, "Config.Resource")
	}
	if cfg.Issuer == "" {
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
