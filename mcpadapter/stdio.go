package mcpadapter

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/mcplint/mcplint/capability"
	"github.com/mcplint/mcplint/internal/serve"
)

// StdioConfig describes a server for one local viewer. The fields that it shares
// with [Config] mean the same.
type StdioConfig[V any] struct {
	Name, Version string
	Instructions  string
	// Caller makes every call. Whoever can start the process acts as its viewer.
	Caller capability.Caller[V]

	MapError        func(error) *ToolError
	Hook            capability.Hook
	ApprovalTimeout time.Duration
	Logger          *slog.Logger // must not write to standard output
}

// ServeStdio serves the tools on standard input and output, until the client
// closes its end or ctx is done.
func ServeStdio[V any](ctx context.Context, cfg StdioConfig[V], tools ...Tool[V]) error {
	server, err := newServer(cfg.Name, cfg.Version, cfg.Instructions, tools)
	if err != nil {
		return serve.Prefixed(packageName, err)
	}
	if cfg.Caller.Grant == nil {
		return errors.New("mcpadapter: StdioConfig.Caller has no Grant, so every call would be refused")
	}
	if cfg.ApprovalTimeout < 0 {
		return errors.New("mcpadapter: ApprovalTimeout cannot be negative")
	}
	server.identify = func(ctx context.Context, _ *mcp.RequestExtra) (context.Context, Claims, error) {
		return ctx, Claims{}, nil
	}
	server.service = &serve.Service[V]{
		Package: packageName, Surface: surface, MapError: cfg.MapError, Hook: cfg.Hook,
		Caller:    func(context.Context, Claims) (capability.Caller[V], error) { return cfg.Caller, nil },
		Questions: serve.NewQuestions(nil, cfg.ApprovalTimeout), Log: cmp.Or(cfg.Logger, slog.Default()),
	}
	return server.sdk.Run(ctx, &mcp.StdioTransport{})
}
