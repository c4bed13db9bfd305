package grpcadapter

import (
	"context"
	"log/slog"
	"time"

	"github.com/mcplint/mcplint/capability"
	"github.com/mcplint/mcplint/internal/serve"
)

// Config describes a gRPC service. Its fields mean the same as those of mcpadapter.Config. Until Resource,
// Issuer, Verify and Caller are all set, every call is refused.
type Config[V any] struct {
	// Version is a semantic one. A change that breaks clients needs a new major version.
	Name, Version string
	// Resource is the audience of tokens, such as "https://notes.example.com/grpc". Methods are served at the root, whatever its path.
	Resource string

	Issuer, Audience string
	NoIssuer         bool
	// Verify may be mcpadapter's or this package's [JWTVerifier].
	Verify func(ctx context.Context, token string) (capability.Claims, error)
	// Caller gives the approval too. With none, a contract that needs one is refused; see [ConfirmApproval].
	Caller func(context.Context, capability.Claims) (capability.Caller[V], error)

	Scopes         map[string][]capability.Permission
	RequiredScopes []string
	ScopePrefix    string
	MapError       func(error) *capability.Error
	Hook           capability.Hook

	Origins, Hosts  []string
	MaxBodyBytes    int64
	ApprovalTimeout time.Duration
	Approvals       capability.ApprovalStore
	Logger          *slog.Logger
}

const packageName = "grpcadapter"

func (cfg *Config[V]) shared() serve.Config[V] {
	return serve.Config[V]{
		Package: packageName, Surface: "grpc", WriteFailure: writeFailure, Name: cfg.Name,
		Resource: cfg.Resource, Issuer: cfg.Issuer, NoIssuer: cfg.NoIssuer, Audience: cfg.Audience, Verify: cfg.Verify, Caller: cfg.Caller,
		Scopes: cfg.Scopes, RequiredScopes: cfg.RequiredScopes, ScopePrefix: cfg.ScopePrefix, MapError: cfg.MapError, Hook: cfg.Hook,
		Origins: cfg.Origins, Hosts: cfg.Hosts, MaxBodyBytes: cfg.MaxBodyBytes,
		ApprovalTimeout: cfg.ApprovalTimeout, Approvals: cfg.Approvals, Logger: cfg.Logger,
	}
}

// JWTOptions is the same as mcpadapter's.
type JWTOptions = serve.JWTOptions

// JWTVerifier is the same as mcpadapter's, for a program that serves no MCP.
func JWTVerifier(ctx context.Context, opts JWTOptions) func(ctx context.Context, token string) (capability.Claims, error) {
	return serve.JWTVerifier(ctx, opts)
}

// ConfirmApproval has the client ask its user. The first call fails with the metadata approval-message-bin
// and approval-state. If the user agrees, the client repeats it with that approval-state. A state is
// good once, for that user, contract and input.
var ConfirmApproval capability.Approval = serve.AskHuman[serve.Repeater]{}
