package surface

import (
	"cmp"
	"slices"

	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/model"
)

// Servers returns the servers that a tool is added to. Where a registration's
// server is not known, every server on the tool's SDK may be it.
func (t *Tool) Servers() []*Server {
	var servers []*Server
	for _, server := range t.Model.Servers {
		if slices.ContainsFunc(t.Registrations, func(r Registration) bool { return r.Server == server || r.Server == nil && server.SDK == t.SDK }) {
			servers = append(servers, server)
		}
	}
	return servers
}

// As returns the tool with the handler that a registration gives it. That has a call of its own.
func (t *Tool) As(r Registration) *Tool {
	if t.variants == nil {
		t.variants = map[Registration]*Tool{}
	}
	if t.variants[r] == nil {
		again := *t
		again.Handler, again.At, again.call, again.funcs, again.called, again.variants = r.Handler, r.Site, call{}, nil, false, nil
		t.variants[r], again.variantOf = &again, t
	}
	return t.variants[r]
}

// Defined returns the tool that t is a variant of, or else t.
func (t *Tool) Defined() *Tool { return cmp.Or(t.variantOf, t) }

// nextHandler names the unknown handler that a middleware is given to wrap.
const nextHandler = "the next handler"

// A Passage is one tool call on its way through one middleware.
type Passage struct {
	// Call stands for the middleware as if it were a tool's handler. Its Run is
	// nil if the middleware cannot be seen into.
	Call *Tool
	// Next are its calls of the handler that it wraps.
	Next []*flow.Call
}

// Passages evaluates a tool call in each middleware of a server.
func (m *Model) Passages(s *Server) []Passage {
	if s.passages == nil {
		s.passages = m.passages(s, "")
	}
	return s.passages
}

// Passages evaluates a call of the tool, by its name, in each middleware of its servers.
func (t *Tool) Passages() (passages []Passage) {
	for _, s := range t.Servers() {
		passages = append(passages, t.Model.passages(s, t.Name)...)
	}
	return passages
}

func (m *Model) passages(s *Server, name string) (passages []Passage) {
	for _, choice := range s.Middleware {
		for _, middleware := range choice.Leaves() {
			if middleware.Kind != flow.Zero {
				passages = append(passages, m.builder.pass(s, middleware, name))
			}
		}
	}
	return passages
}

func (b *Builder) pass(s *Server, middleware *flow.Value, name string) Passage {
	t := &Tool{Definition: model.Definition{Kind: model.KindTool, Name: name}, Handler: middleware, SDK: s.SDK, Model: b.Model}
	params := middleware.ParamTypes()
	if middleware.Kind != flow.Func || middleware.Sym.Body == nil || len(params) == 0 {
		return Passage{Call: t}
	}
	next := b.Unknown(params[len(params)-1], nextHandler, 0)
	b.serving = t
	defer func() { b.serving = nil }()
	run := b.Serve(s.Call.Cond, func() {
		t.Arguments = b.Unknown(nil, "arguments", flow.FromInput)
		b.EachOption(b.Call(middleware, next), func(handler *flow.Value) {
			if handler.Kind == flow.Func {
				t.Returns = b.Call(handler, b.middlewareArgs(t, handler)...)
			}
		})
	})
	if t.Returns != nil {
		t.Run = run
	}
	return Passage{Call: t, Next: slices.DeleteFunc(slices.Clone(run.Calls), func(c *flow.Call) bool { return c.Fn != next })}
}

func (b *Builder) middlewareArgs(t *Tool, handler *flow.Value) []*flow.Value {
	var args []*flow.Value
	for _, param := range handler.ParamTypes() {
		switch {
		case param.ID == "string":
			args = append(args, flow.NewString(CallMethod))
		case t.SDK.Request.IsCall(param):
			args = append(args, b.request(t, param))
		default:
			args = append(args, b.Unknown(param, "", 0))
		}
	}
	return args
}
