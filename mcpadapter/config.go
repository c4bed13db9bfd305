package mcpadapter

import (
	"context"
	"log/slog"
	"time"

	"github.com/mcplint/mcplint/capability"
	"github.com/mcplint/mcplint/internal/serve"
)

const (
	defaultSessionTimeout = 30 * time.Minute
	defaultMaxSessions    = 64

	packageName = "mcpadapter"
	surface     = "mcp"
)

// Config describes an MCP route. Until Resource, Issuer, Verify and Caller are
// all set, the route refuses every call.
type Config[V any] struct {
	// Name and Version identify the server to clients.
	Name, Version string
	// Instructions tell a model how to use the server as a whole.
	Instructions string
	// Resource is the route's canonical URL, and the audience of its tokens.
	Resource string
	// Issuer is the authorization server, exactly as its tokens spell it.
	Issuer string
	// NoIssuer, in the place of Issuer, says that the tokens are the app's own, such as API keys. Their claims
	// need only a subject, and no authorization server is advertised.
	NoIssuer bool
	// Audience is accepted beside Resource, from a provider that puts an application's id there, as Entra ID does.
	Audience string
	// Verify proves a token genuine. The adapter then checks issuer, audience,
	// expiry and subject itself. [JWTVerifier] returns the usual one. If it cannot tell, its
	// error should wrap [capability.ErrUnavailable]; an error of the network counts as that too.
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
	// ScopePrefix goes before each scope that a client is told to ask for. A token may have it or not.
	ScopePrefix string

	// MapError turns an error of the app into one that an agent may read. Where
	// it returns nil, the error is logged and the client gets [CodeInternal].
	MapError func(error) *ToolError
	// Hook is told of every call, and can refuse one.
	Hook capability.Hook

	// Origins lists the web origins, such as "https://app.example.com", whose
	// pages may call the route. The origin of Resource always may.
	Origins []string
	// Hosts lists the Host headers, beside loopback names and the host of
	// Resource, that a proxy on the same machine may send.
	Hosts []string
	// Path is the route's path as this process sees it, where a proxy rewrites
	// it. The default is the path of Resource.
	Path string

	// MaxBodyBytes bounds a request. The default is 4 MiB.
	MaxBodyBytes int64
	// MaxSessions bounds the sessions of one user; a further one ends their least recently used. The default is 64.
	MaxSessions int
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
type Claims = capability.Claims

func (cfg *Config[V]) shared() serve.Config[V] {
	return serve.Config[V]{
		Package: packageName, Surface: surface, Name: cfg.Name,
		Resource: cfg.Resource, Issuer: cfg.Issuer, NoIssuer: cfg.NoIssuer, Audience: cfg.Audience, Verify: cfg.Verify, Caller: cfg.Caller,
		Scopes: cfg.Scopes, RequiredScopes: cfg.RequiredScopes, ScopePrefix: cfg.ScopePrefix, MapError: cfg.MapError, Hook: cfg.Hook,
		Origins: cfg.Origins, Hosts: cfg.Hosts, Path: cfg.Path, MaxBodyBytes: cfg.MaxBodyBytes,
		ApprovalTimeout: cfg.ApprovalTimeout, Approvals: cfg.Approvals, Logger: cfg.Logger,
	}
}
