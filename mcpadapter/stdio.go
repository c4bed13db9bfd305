package mcpadapter

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/mcplint/mcplint/capability"
)

// StdioConfig describes a server for one local viewer. The fields that it shares
// with [Config] mean the same.
type StdioConfig[V any] struct {
	Name, Version string
	// Caller makes every call. Whoever can start the process acts as its viewer.
	Caller capability.Caller[V]

	MapError        func(error) *ToolError
	ApprovalTimeout time.Duration
	Logger          *slog.Logger // must not write to standard output
}

// ServeStdio serves the tools on standard input and output, until the client
// closes its end or ctx is done.
func ServeStdio[V any](ctx context.Context, cfg StdioConfig[V], tools ...Tool[V]) error {
	catalog, err := newCatalog(cfg.Name, tools)
	if err != nil {
		return err
	}
	if cfg.Caller.Grant == nil {
		return errors.New("mcpadapter: StdioConfig.Caller has no Grant, so every call would be refused")
	}
	if cfg.ApprovalTimeout < 0 {
		return errors.New("mcpadapter: ApprovalTimeout cannot be negative")
	}
	service := &service[V]{
		identify: func(ctx context.Context, _ *mcp.RequestExtra) (identity[V], error) {
			return identity[V]{caller: cfg.Caller, ctx: ctx}, nil
		},
		mapError:  cfg.MapError,
		questions: newQuestions(nil, cfg.ApprovalTimeout),
		log:       cmp.Or(cfg.Logger, slog.Default()),
	}
	return service.newServer(cfg.Name, cfg.Version, catalog).Run(ctx, &mcp.StdioTransport{})
}
