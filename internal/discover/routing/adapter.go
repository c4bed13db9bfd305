package routing

import (
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/discover/guard"
	"github.com/mcplint/mcplint/internal/discover/surface"
	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/model"
)

// The names of the unknown values that the adapter hands to own code.
const (
	adapterClaims = "claims"
	adapterViewer = "viewer"
)

// receiveAdapted is the [SDK.Receive] of the adapter.
func (t *Trip) receiveAdapted(e *Endpoint, reach func()) []*Endpoint {
	made := e.Transport.Call
	kind := e.Transport.Kind
	if kind == model.REST && e.Path == model.OpenAPIPath || kind == model.GRPC && strings.HasPrefix(e.Path, surface.ReflectionPrefix) {
		return nil // no contract is served there
	}
	if e.ChecksHost = true; kind == model.WebMCP {
		t.throughSession(made, reach)
		return []*Endpoint{e}
	}
	e.ServesMetadata = !e.HasNoIssuer()
	t.throughAdapter(made, reach)
	// Wherever it is mounted, it answers only at the path of its resource.
	resource := strings.ReplaceAll(SpellPath(made.Field(made.Arg(0), "Resource")), "://", "")
	if _, rest, ok := strings.Cut(resource, "/"); ok && e.Subtree && kind != model.GRPC {
		e = e.at(place{}, "/"+rest, e.Method)
	}
	return []*Endpoint{e}
}

// HasNoIssuer reports whether the adapter is told that its tokens are the app's own keys.
func (e *Endpoint) HasNoIssuer() bool {
	if !e.IsAdapted() || !model.IsLibrary(e.Transport.Call.Pkg) {
		return false
	}
	made := e.Transport.Call
	set, _ := made.Field(made.Arg(0), "NoIssuer").Truth()
	return set
}

// throughSession does what webmcp's guard does: it asks the app whose cookie the request has.
func (t *Trip) throughSession(made *flow.Call, next func()) {
	var passed []flow.Site
	pass := func() { passed = append(passed, t.Here()) }
	t.OnlyIf(t.Unknown(nil, guard.OriginTest, flow.FromRequest), func() {
		t.EachOption(made.Field(made.Arg(0), "Session"), func(fn *flow.Value) {
			if fn = fn.Unbox(); fn.Kind != flow.Func || fn.Sym.Body == nil {
				t.OnlyIf(t.Unknown(nil, guard.LibraryTest+made.Short(), flow.FromRequest|flow.FromCredential|flow.FromLibrary), pass)
				return
			}
			t.ifSubject(t.Call(fn, t.Incoming), pass)
		})
	})
	t.resume(passed, func() { t.askForViewer(made, next) })
}

// ifSubject calls next where some claims come with no error, and name a subject.
func (t *Trip) ifSubject(results *flow.Value, next func()) {
	t.OnlyIf(t.IsZero(results.Nth(1)), func() { t.Fork(t.IsZero(t.subjectOf(results.Nth(0))), func() {}, next) })
}

// IsAdapted reports whether the endpoint's handler is the adapter's.
func (e *Endpoint) IsAdapted() bool { return e.Transport.SDK.Name == model.Adapter }

// throughAdapter does what the adapter's guard does: it asks for a token, and has it verified.
func (t *Trip) throughAdapter(made *flow.Call, next func()) {
	token := t.noteCredential(Authorization, "authorization", newCredential(made, 0, nil))
	present := t.Unknown(nil, guard.LibraryTest+made.Short(), flow.FromRequest|flow.FromCredential)
	verifier := made.Field(made.Arg(0), t.Model.Layer.Field("Verify"))
	if verifier.IsNil() {
		verifier = present // with none it refuses everyone
	}
	t.OnlyIf(t.Unknown(nil, guard.OriginTest, flow.FromRequest), func() {
		t.OnlyIf(present, func() {
			t.Fork(t.IsZero(token), func() {}, func() { t.askForClaims(verifier, token, func() { t.askForViewer(made, next) }) })
		})
	})
}

// askForClaims calls the adapter's verifier, and then next if that names a subject.
func (t *Trip) askForClaims(verifier, token *flow.Value, next func()) {
	var passed []flow.Site
	pass := func() { passed = append(passed, t.Here()) }
	t.EachOption(verifier, func(fn *flow.Value) {
		if fn = fn.Unbox(); fn.Kind != flow.Func || fn.Sym.Body == nil || len(fn.ParamTypes()) != 2 {
			t.verify(fn, token, pass)
			return
		}
		t.ifSubject(t.Call(fn, t.Unknown(fn.ParamTypes()[0], "ctx", 0), token), pass)
	})
	t.resume(passed, next)
}

// subjectOf returns the subject of some claims. A team's own layer is not known to ask for one.
func (t *Trip) subjectOf(claims *flow.Value) *flow.Value {
	if t.Model.Layer.Adapter != model.AdapterPackage {
		return flow.NewString("anyone")
	}
	options := slices.Clone(claims.Options(t.Here().Cond))
	for i, option := range options {
		options[i].Value = t.Here().Field(option.Value, "Subject")
	}
	return flow.Choose(options...)
}

// askForViewer calls the function by which the adapter turns verified claims into a caller.
func (t *Trip) askForViewer(made *flow.Call, next func()) {
	caller, ok := made.Field(made.Arg(0), t.Model.Layer.Field("Caller")).Only()
	if ok && caller.Kind == flow.Func && len(caller.ParamTypes()) == 2 {
		first := len(t.Machine.Run().Frames)
		t.Call(caller, t.Unknown(nil, "ctx", 0), t.Unknown(caller.ParamTypes()[1], adapterClaims, flow.FromCredential|flow.FromLibrary))
		for _, frame := range t.Machine.Run().Frames[first:] {
			if frame.Func.Wrapper {
				continue
			}
			for _, ret := range frame.Returns {
				if len(ret.Values) == 2 && ret.Values[1].IsNil() {
					t.viewers = append(t.viewers, guard.Store{Site: ret.Site, Key: adapterViewer, Value: ret.Field(ret.Values[0], t.Model.Layer.Field("Viewer"))})
				}
			}
			break
		}
	}
	next()
}

// AdaptedClaims returns the calls of the function that gives the adapter a token's claims, and the name of their audience.
func (e *Endpoint) AdaptedClaims(r *Request) (frames []*flow.Frame, audience string) {
	made, verifier := e.Transport.Call, e.tracer.Model.Layer.Field("Verify")
	if e.Transport.Kind == model.WebMCP {
		verifier = "Session"
	}
	for _, fn := range made.Field(made.Arg(0), verifier).Leaves() {
		for _, f := range r.Run.Frames {
			if fn.Kind == flow.Func && f.Func == fn.Sym.Body {
				frames = append(frames, f)
			}
		}
	}
	return frames, e.tracer.Model.Layer.Field("Audience")
}

// KeptByAdapter returns the claims that a request's verifier gives the adapter, and then the viewers that are made of them.
func (e *Endpoint) KeptByAdapter(r *Request) []guard.Store {
	if !e.IsAdapted() {
		return nil
	}
	var kept []guard.Store
	frames, _ := e.AdaptedClaims(r)
	for _, frame := range frames {
		for _, ret := range frame.Returns {
			if !ret.Fails && len(ret.Values) > 0 {
				kept = append(kept, guard.Store{Site: ret.Site, Key: adapterClaims, Value: ret.Values[0]})
			}
		}
	}
	return append(kept, r.viewers...)
}

// KeptBySDK starts the [Routes.AdaptedPath] of what [Endpoint.KeptForTools] returns.
const KeptBySDK = "what the SDK keeps"

// AdaptedPath returns the fields and keys that lead to v from what [Endpoint.KeptByAdapter] returns,
// starting with the Key of that. It returns nil if v is no part of it.
func (r *Routes) AdaptedPath(v *flow.Value) []string {
	step := v.Text
	switch v.Kind {
	case flow.Unknown:
		if len(v.Args) == 0 && (v.Text == adapterClaims && v.Has(flow.FromCredential) || v.Text == adapterViewer && v.Has(flow.FromViewer)) {
			return []string{v.Text}
		}
		return nil
	case flow.Cast:
		return r.AdaptedPath(v.Args[0])
	case flow.Field:
		if whole := v.Args[0]; whole.Kind == flow.Unknown && whole.Text == surface.AdapterCaller && v.Text == r.tracer.Model.Layer.Field("Viewer") {
			return []string{adapterViewer}
		} else if r.tracer.isKeptBySDK(v) {
			return []string{KeptBySDK}
		}
	case flow.Element:
		var known bool
		if step, known = v.Args[1].Str(); !known {
			return nil
		}
	default:
		return nil
	}
	if path := r.AdaptedPath(v.Args[0]); path != nil {
		return append(path, step)
	}
	return nil
}
