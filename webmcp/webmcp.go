// Package webmcp offers capabilities to an agent in the user's browser, through document.modelContext.
//
// [ToTool] makes a tool of a contract, and [NewHandler] serves the tools and the script that registers them. The agent acts
// as the signed-in user, by the site's cookie. The schemas, the gates and the error codes are those of mcpadapter.
package webmcp

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/mcplint/mcplint/capability"
	"github.com/mcplint/mcplint/internal/serve"
)

// DefaultPath is where the handler is mounted, unless Config.Path says otherwise.
const DefaultPath = "/webmcp"

// Config describes the tools of a site. The fields that it shares with mcpadapter.Config mean the same.
// Until Session and Caller are set, every call is refused.
type Config[V any] struct {
	// Version is a semantic one. A change that breaks agents needs a new major version.
	Name, Version string
	// Path is that below which the handler is mounted. The default is [DefaultPath].
	Path string
	// Session returns the user whose cookie a request has, as the Subject. It returns none, or an error, for a visitor who is not signed in.
	Session func(*http.Request) (capability.Claims, error)
	// Caller gives the approval too. With none, a contract that needs one is refused; see [DialogApproval].
	Caller func(context.Context, capability.Claims) (capability.Caller[V], error)

	MapError        func(error) *capability.Error
	Hook            capability.Hook
	MaxBodyBytes    int64
	ApprovalTimeout time.Duration
	Approvals       capability.ApprovalStore
	Logger          *slog.Logger
}

// DialogApproval has the page ask its user in a dialog. An approval is good once, for that user, tool and input.
var DialogApproval capability.Approval = serve.AskHuman[serve.Repeater]{}

// Options holds what a tool tells an agent beyond its contract.
type Options struct {
	Title string // for people to read
	// Trusted says that its results hold no text that users wrote.
	Trusted bool
}

// A Tool is a contract that the page offers.
type Tool[V any] struct {
	op      serve.Operation[V]
	options Options
}

// ToTool makes a tool of a contract, as mcpadapter.ToTool does.
func ToTool[V, In, Out, View any](c capability.Contract[In, Out], opts Options,
	handler func(context.Context, capability.Caller[V], In) (View, error),
) Tool[V] {
	op := serve.NewOperation(c, handler)
	if op.Name == "." || op.Name == ".." {
		op = op.Faulty("is a name that no URL can hold")
	}
	return Tool[V]{op, opts}
}

// NewHandler returns a handler for all below Config.Path: script.js, which a page loads as a module,
// and the listing and the calls that the script makes. It answers only requests from the site's own pages.
//
// A faulty tool or a version that is not semantic is an error. Unset auth is not: the handler then
// refuses every request, and logs what is missing.
func NewHandler[V any](cfg Config[V], tools ...Tool[V]) (http.Handler, error) {
	s := &site[V]{cfg: cfg, tools: slices.Clone(tools), Service: serve.Service[V]{
		Package: "webmcp", Surface: "webmcp", Caller: cfg.Caller, MapError: cfg.MapError, Hook: cfg.Hook,
		Questions: serve.NewQuestions(cfg.Approvals, cfg.ApprovalTimeout), Log: cmp.Or(cfg.Logger, slog.Default()),
	}}
	ops := make([]*serve.Operation[V], len(tools))
	for i := range tools {
		ops[i] = &s.tools[i].op
	}
	base := strings.TrimSuffix(cmp.Or(cfg.Path, DefaultPath), "/")
	switch err := serve.CheckAll(cfg.Name, cfg.Version, ops); {
	case err != nil:
		return nil, serve.Prefixed(s.Package, err)
	case cfg.ApprovalTimeout < 0 || cfg.MaxBodyBytes < 0:
		return nil, errors.New("webmcp: ApprovalTimeout and MaxBodyBytes cannot be negative")
	case !validPath.MatchString(base):
		return nil, fmt.Errorf("webmcp: Path %q is not like %q", cfg.Path, DefaultPath)
	case cfg.Session == nil:
		return s.RefuseAll("Config.Session"), nil
	case cfg.Caller == nil:
		return s.RefuseAll("Config.Caller"), nil
	}
	mux := http.NewServeMux()
	mux.HandleFunc("GET "+base+"/script.js", serveScript)
	mux.HandleFunc("GET "+base+"/tools", s.list)
	mux.HandleFunc("POST "+base+"/tools/{name}", s.refuseUnknown)
	for _, op := range ops {
		mux.HandleFunc("POST "+base+"/tools/"+op.Name, func(w http.ResponseWriter, r *http.Request) { s.call(w, r, op) })
	}
	return mux, nil
}

var validPath = regexp.MustCompile(`^(/[\w~-][\w.~-]*)*$`)
