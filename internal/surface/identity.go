package surface

import (
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/flow"
	"github.com/mcplint/mcplint/internal/guard"
	"github.com/mcplint/mcplint/internal/summary"
)

// Question asks who gets past the endpoint's middleware or, if tool is not nil, who can call that with success.
func (e *Endpoint) Question(tool *Tool) guard.Question {
	q := e.question()
	if tool != nil {
		end := flow.Site{Cond: tool.Run.Cond, Time: e.model.Machine.Here().Time}
		q.Runs = append(q.Runs, tool.Run)
		q.Call = &guard.Call{Returns: tool.Returns, Failed: func(result *flow.Value) bool { return isErrorResult(end, result) }}
	}
	return q
}

// Model returns the model that found the endpoint.
func (e *Endpoint) Model() *Model { return e.model }

// Lasts reports whether what was made at a point is there for all callers:
// start-up code made it, and not for one request or session.
func (m *Model) Lasts(made flow.Site) bool {
	return made.Time < m.builder.startedAt && made.Inside(func(f *flow.Frame) bool {
		return slices.ContainsFunc(f.Func.Params, func(param summary.Param) bool {
			t := f.Func.Package().Type(param.Type)
			return t.Is("net/http.Request") || slices.ContainsFunc(requestTypes, t.Is)
		})
	}) == nil
}

// IsRouter reports whether a package is that of a known router, other than net/http.
func IsRouter(pkg string) bool { return pkg != "net/http" && kindOf(pkg) != nil }

// RoundTrips evaluates each own http.RoundTripper that is in use. Only a library calls those, so no other run has them.
func (m *Model) RoundTrips() []*flow.Run {
	var runs []*flow.Run
	for _, p := range m.Packages {
		for _, fn := range p.Funcs {
			if fn.Method == "RoundTrip" && !fn.Wrapper && m.Machine.Own(p.Path) && m.converts(p.Type(fn.Params[0].Type).Deref()) {
				runs = append(runs, m.Machine.Serve(m.Startup.Cond, func() { m.Machine.Call(m.Machine.FuncValue(fn)) }))
			}
		}
	}
	return runs
}

// converts reports whether any code puts a value of a type, or a pointer to one, in an interface.
func (m *Model) converts(t *summary.Type) bool {
	return m.findPackage(func(p *summary.Package) bool {
		return slices.ContainsFunc(p.Funcs, func(fn *summary.Func) bool {
			return slices.ContainsFunc(fn.Code, func(in summary.Instr) bool { return in.Op == summary.OpBox && p.Type(summary.TypeRef(in.Aux)).Is(t.ID) })
		})
	}) != nil
}

// KeepsFirstContext reports whether handlers get the context of the request that began their session, rather than their own.
func (e *Endpoint) KeepsFirstContext() bool {
	made := e.Transport.Call
	if e.Transport.SDK.Name != GoSDK {
		return false
	}
	return e.Transport.Kind == SSE || flow.Defaults().Truth(made.Field(made.Arg(1), "Stateless")) == flow.No
}

// ReadsTokenInfo reports whether a call takes from a context what the SDK's guard has put there.
func ReadsTokenInfo(c *flow.Call) bool { return c.ID == goSDKModule+"/auth.TokenInfoFromContext" }

// IsRequestExtra reports whether v is the part of an SDK's request that is renewed for each call.
func IsRequestExtra(v *flow.Value) bool { return v.Kind == flow.Field && v.Text == "Extra" }

// SDKGuard returns the call that made the SDK's guard, if that is what reads the
// credential, and the metadata URL that its challenge names.
func (c Credential) SDKGuard() (maker *flow.Call, metadataURL *flow.Value) {
	if maker = c.Value.From(); maker == nil || maker.ID != goSDKModule+"/auth.RequireBearerToken" {
		return nil, nil
	}
	if maker.Arg(1).IsNil() {
		return maker, flow.Nil()
	}
	return maker, maker.Field(maker.Arg(1), "ResourceMetadataURL")
}

// GetsMetadataRequests reports whether a request for the metadata is routed to the SDK's handler.
func (e *Endpoint) GetsMetadataRequests() bool {
	if e.Covers(MetadataPath) || e.Listener != nil && e.Pos == e.Listener.Site.Pos() {
		return true // no router of the program's stands before it
	}
	return slices.ContainsFunc(e.model.Mounts, func(mount Mount) bool {
		return mount.Site.Pos() == e.Pos && (strings.Trim(mount.Path, "/*"+flow.Hole) == "" || strings.HasPrefix(mount.Path, "/*"))
	})
}

// AdaptedClaims returns the calls of the function that gives the adapter a token's claims, and the name of their audience.
func (e *Endpoint) AdaptedClaims(r *Request) (frames []*flow.Frame, audience string) {
	made := e.Transport.Call
	for _, fn := range made.Field(made.Arg(0), e.model.Layer.Field("Verify")).Leaves() {
		for _, f := range r.Run.Frames {
			if fn.Kind == flow.Func && f.Func == fn.Sym.Body {
				frames = append(frames, f)
			}
		}
	}
	return frames, e.model.Layer.Field("Audience")
}
