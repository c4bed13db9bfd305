package exercise

import (
	"maps"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/discover/surface"
	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/summary"
)

// An outline decides how much of the product a binary's tests are followed into. Most tests build a
// server or run a command, and then call tools by name, which shows without knowing what they built.
// So the product counts as a library, until a test calls something that it got from there.
type outline struct {
	*search
	// wanted holds the signatures of the functions whose results have had to be known.
	wanted map[string]bool
	inFull bool
}

// describes reports whether to treat a call, which is made at a site, as a library's.
func (o *outline) describes(fn *summary.Func, at flow.Site) bool {
	// A helper by which tests call tools may be in a package of its own.
	isTestCode := fn.InTest() || o.leadsToClient[fn]
	if o.inFull || fn.Literal || fn.Wrapper || isTestCode || o.callsHandler[fn] || o.isWanted(fn) {
		return false
	}
	return at.Inside(func(f *flow.Frame) bool { return o.isWanted(f.Func) }) == nil
}

func (o *outline) isWanted(fn *summary.Func) bool { return !fn.InTest() && o.wanted[fn.Signature().ID] }

// widen makes the outline take in what a run has shown to matter, and reports whether there was such a thing.
func (o *outline) widen(b *binary, run *flow.Run) bool {
	before, lost := len(o.wanted), false
	for _, c := range run.Calls {
		needed := b.started.CalledName(c)
		if c.Fn != nil && (o.mayBeHandler(c.Sig) || c.Sig == nil && c.Fn.IsNil()) {
			needed, lost = c.Fn, lost || c.Fn.IsNil() || surface.CallsLostFunction(c) || o.isFromProduct(c.Fn)
		}
		if needed != nil {
			o.wantMakers(needed)
		}
	}
	// A function that was left out may have stored the handler.
	o.inFull = lost && len(o.wanted) == before
	return len(o.wanted) > before || o.inFull
}

// isFromProduct reports whether v is the result of own code that was not run.
func (o *outline) isFromProduct(v *flow.Value) bool {
	return slices.ContainsFunc(v.Leaves(), func(leaf *flow.Value) bool { return leaf.From() != nil && o.model.Package(leaf.From().Pkg) != nil })
}

// wantMakers adds the functions that were left out, and whose results v is or is a part of.
func (o *outline) wantMakers(v *flow.Value) {
	for _, leaf := range v.Leaves() {
		switch call := leaf.From(); {
		case call != nil && call.Body != nil && o.describes(call.Body, call.Site):
			o.wanted[call.Body.Signature().ID] = true
		case call != nil && call.Fn != nil:
			o.wantMakers(call.Fn)
		case call != nil && call.Interface != nil:
			o.wantMakers(call.Receiver())
		case leaf.Kind == flow.Concat:
			for _, part := range leaf.Args {
				o.wantMakers(part)
			}
		case leaf.Kind == flow.Field || leaf.Kind == flow.Element || leaf.Kind == flow.Cast:
			o.wantMakers(leaf.Args[0])
		}
	}
}

// A shape is what a call shows of a function value.
type shape struct {
	arity   int
	results string
}

func shapeOf(arity int, owner *summary.Type, results []summary.Member) shape {
	var ids []string
	for _, result := range results {
		ids = append(ids, owner.TypeOf(result).ID)
	}
	return shape{arity, strings.Join(ids, ",")}
}

// mayBeHandler reports whether a function with a signature, which may be nil, could be a tool's handler or wrap one.
func (s *search) mayBeHandler(sig *summary.Type) bool {
	if sig == nil || len(sig.Results) == 0 {
		return false
	}
	isSDKs := s.model.SDKOf(sig.TypeOf(sig.Results[0]).Deref().Pkg) != nil
	return s.shapes[shapeOf(len(sig.Members), sig, sig.Results)] || isSDKs && len(sig.Members) > 1
}

// findHandlerCallers finds the functions that can run a handler before they return, by its name or as a value.
func (s *search) findHandlerCallers(packages []*summary.Package) {
	calls := summary.Callers{}
	direct := slices.Collect(maps.Keys(s.handlers))
	for _, handler := range direct {
		sig := handler.Signature()
		s.shapes[shapeOf(len(sig.Members), sig, sig.Results)] = true
	}
	for _, p := range packages {
		for _, fn := range p.Funcs {
			for _, in := range fn.Code {
				switch {
				case in.Op != summary.OpCall && in.Op != summary.OpGo && in.Op != summary.OpDefer:
				case in.Aux >= 0 && p.Callees[in.Aux].Interface != 0:
					calls.Link(fn, p.Callees[in.Aux].Name)
				case in.Aux >= 0:
					calls.Link(fn, p.Callees[in.Aux].ID)
				case in.Op == summary.OpCall && s.shapes[shapeOf(len(in.Args)-1, p.Type(in.Type), p.Type(in.Type).Members)]:
					direct = append(direct, fn)
				}
			}
		}
	}
	s.callsHandler = calls.AllLeadingTo(direct, true)
}
