// Package verify compares what a running server offers with a catalogue.
//
// It only ever connects and lists tools.
package verify

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/rule/finding"
)

// maxPages bounds a listing whose cursors never end.
const maxPages = 1000

// A Status is the outcome of one comparison.
type Status string

// The outcomes.
const (
	Agrees  Status = "ok"
	Differs Status = "FAIL"
	// Undecided means that the catalogue leaves it open, as when the server chooses at run time.
	Undecided Status = "note"
)

// An Observation is one line of the result.
type Observation struct {
	Status Status
	Text   string
}

func observe(status Status, format string, args ...any) Observation {
	return Observation{status, fmt.Sprintf(format, args...)}
}

// A Protocol is one that a server is asked in.
type Protocol string

// The protocols. SSE is the transport of MCP's 2024 version.
const (
	MCP  Protocol = model.MCPSurface
	SSE  Protocol = "sse"
	REST Protocol = model.RESTSurface
	GRPC Protocol = model.GRPCSurface
)

// Summary says in a line what the server has listed.
func (l *Listing) Summary() string {
	switch {
	case l.routes != nil:
		return fmt.Sprintf("server %q describes %s", l.Name, finding.Count(len(l.routes), "route"))
	case l.methods != nil:
		return fmt.Sprintf("reflection describes %s", finding.Count(len(l.methods), "method"))
	}
	return fmt.Sprintf("server %q lists %s on %s", l.Name, finding.Count(len(l.Tools), "tool"), finding.Count(l.Pages, "page"))
}

// A Listing is what a server says of itself.
type Listing struct {
	Name, Version string
	Tools         []*mcp.Tool
	// Refused names the tools that the SDK's client drops as invalid.
	Refused []string
	Pages   int

	// A listing of another protocol than MCP has one of these in place of Tools.
	routes  []route
	methods []method
}

// list connects and reads all pages of the tool listing.
func list(ctx context.Context, transport mcp.Transport) (*Listing, error) {
	refused := new(refusals)
	client := mcp.NewClient(&mcp.Implementation{Name: "mcplint", Version: "1"}, &mcp.ClientOptions{
		Capabilities: new(mcp.ClientCapabilities),
		Logger:       slog.New(refused),
	})
	session, err := client.Connect(ctx, transport, nil)
	if err != nil {
		return nil, fmt.Errorf("connecting: %w", err)
	}
	defer session.Close()

	listing, hello := new(Listing), session.InitializeResult()
	if hello.ServerInfo != nil {
		listing.Name, listing.Version = hello.ServerInfo.Name, hello.ServerInfo.Version
	}
	seen := map[string]bool{}
	for cursor := ""; !seen[cursor] && listing.Pages < maxPages; {
		seen[cursor] = true
		page, err := session.ListTools(ctx, &mcp.ListToolsParams{Cursor: cursor})
		if err != nil {
			if listing.Pages == 0 && ctx.Err() == nil && hello.Capabilities != nil && hello.Capabilities.Tools == nil && isMethodNotFound(err) {
				return listing, nil // it has no tools
			}
			return nil, fmt.Errorf("listing the tools: %w", err)
		}
		listing.Tools, listing.Pages = append(listing.Tools, page.Tools...), listing.Pages+1
		if cursor = page.NextCursor; cursor == "" {
			listing.Refused = refused.all()
			return listing, nil
		}
	}
	return nil, fmt.Errorf("listing the tools: the pages do not end; stopped after %d", listing.Pages)
}

func isMethodNotFound(err error) bool {
	wire, ok := errors.AsType[*jsonrpc.Error](err)
	return ok && wire.Code == jsonrpc.CodeMethodNotFound
}

// refusals is a log handler, because the log is the only place where the client names a tool that it drops.
type refusals struct {
	mu    sync.Mutex
	names []string
}

func (r *refusals) all() []string {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Clone(r.names)
}

func (*refusals) Enabled(_ context.Context, level slog.Level) bool { return level >= slog.LevelError }
func (r *refusals) WithAttrs([]slog.Attr) slog.Handler             { return r }
func (r *refusals) WithGroup(string) slog.Handler                  { return r }

func (r *refusals) Handle(_ context.Context, record slog.Record) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	for attr := range record.Attrs {
		if attr.Key == "tool" {
			r.names = append(r.names, attr.Value.String())
		}
	}
	return nil
}
