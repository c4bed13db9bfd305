package surface

import (
	"strings"

	"github.com/mcplint/mcplint/internal/flow"
	"github.com/mcplint/mcplint/internal/guard"
)

type adapterHTTP struct{ noHTTP }

func (adapterHTTP) receive(t *trip, e *Endpoint, _ *flow.Value, reach func()) []*Endpoint {
	made := e.Transport.Call
	e.ChecksHost, e.ServesMetadata = true, true
	t.throughAdapter(made, reach)
	// Wherever it is mounted, it answers only at the path of its resource.
	resource := strings.ReplaceAll(spellPath(made.Field(made.Arg(0), "Resource")), "://", "")
	if _, rest, ok := strings.Cut(resource, "/"); ok && e.subtree {
		e = e.at(place{}, "/"+rest, e.method)
	}
	return []*Endpoint{e}
}

// IsAdapted reports whether the endpoint's handler is the adapter's.
func (e *Endpoint) IsAdapted() bool { return e.Transport.SDK.Name == Adapter }

// throughAdapter does what the adapter's guard does: it asks for a token, and has it verified.
func (t *trip) throughAdapter(made *flow.Call, next func()) {
	token := t.noteCredential(Authorization, "authorization", newCredential(made, 0, nil))
	present := t.Unknown(nil, guard.LibraryTest+made.Short(), flow.FromRequest|flow.FromCredential)
	verifier := made.Field(made.Arg(0), t.model.Layer.Field("Verify"))
	if verifier.IsNil() {
		verifier = present // with none it refuses everyone
	}
	t.onlyIf(t.Unknown(nil, guard.OriginTest, flow.FromRequest), func() {
		t.onlyIf(present, func() { t.verify(verifier, token, func() { t.askForViewer(made, next) }) })
	})
}

// askForViewer calls the function by which the adapter turns verified claims into a caller.
func (t *trip) askForViewer(made *flow.Call, next func()) {
	caller, ok := made.Field(made.Arg(0), t.model.Layer.Field("Caller")).Only()
	if ok && caller.Kind == flow.Func && len(caller.ParamTypes()) == 2 {
		first := len(t.builder.Run().Frames)
		t.Call(caller, t.Unknown(nil, "ctx", 0), t.Unknown(caller.ParamTypes()[1], "claims", flow.FromCredential|flow.FromLibrary))
		for _, frame := range t.builder.Run().Frames[first:] {
			if frame.Func.Wrapper {
				continue
			}
			for _, ret := range frame.Returns {
				if len(ret.Values) == 2 && ret.Values[1].IsNil() {
					t.viewers = append(t.viewers, guard.Store{Site: ret.Site, Value: ret.Field(ret.Values[0], t.model.Layer.Field("Viewer"))})
				}
			}
			break
		}
	}
	next()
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
