package routing

import (
	"github.com/mcplint/mcplint/internal/discover/guard"
	"github.com/mcplint/mcplint/internal/discover/surface"
	"github.com/mcplint/mcplint/internal/eval/flow"
)

// An SDKGuard tells how an SDK's own guard is set up, and how it hands what it has verified to the tools.
type SDKGuard struct {
	// URLOption is the field of its second argument that holds the metadata URL for its challenge.
	URLOption string
	// Identity is the type that its verifier returns, and Kept the field of that which holds values under keys.
	Identity, Kept string
	// Renewed is the field of a request that is renewed for each call of a session.
	Renewed string
}

// SDKGuard returns the call that made an SDK's guard, if that is what reads the
// credential, and the metadata URL that its challenge names.
func (c Credential) SDKGuard() (maker *flow.Call, metadataURL *flow.Value) {
	if maker = c.Value.From(); maker == nil || !surface.Plays(maker.Symbol, surface.ChecksBearer) {
		return nil, nil
	}
	if maker.Arg(1).IsNil() {
		return maker, flow.Nil()
	}
	return maker, maker.Field(maker.Arg(1), c.URLOption())
}

// URLOption names the option that gives that URL. The credential must be one that an SDK's guard reads.
func (c Credential) URLOption() string { return c.trip.sdkOf(c.Value.From().Pkg).Guard.URLOption }

// IsRenewed reports whether v is the part of an SDK's request that is renewed for each call.
func (r *Routes) IsRenewed(v *flow.Value) bool {
	return v.Kind == flow.Field && r.tracer.anyGuard(func(g SDKGuard) bool { return v.Text == g.Renewed })
}

// KeptForTools returns what the verifier of a request leaves with the SDK, under keys, for the tools to read.
func (e *Endpoint) KeptForTools(r *Request) []guard.Store {
	var kept []guard.Store
	for _, f := range r.Run.Frames {
		for _, ret := range f.Returns {
			if len(ret.Values) == 0 || ret.Values[0].Kind != flow.Pointer {
				continue
			}
			for _, entry := range e.tracer.keptIn(ret.Site, ret.Values[0]) {
				if key, ok := entry.Key.Str(); ok {
					kept = append(kept, guard.Store{Site: ret.Site, Key: key, Value: entry.Value})
				}
			}
		}
	}
	return kept
}

// keptIn returns the values under keys in what a pointer refers to, if that is an SDK's identity.
func (k *catalog) keptIn(at flow.Site, pointer *flow.Value) []flow.Entry {
	t := pointer.Obj.Type
	if t == nil {
		return nil
	}
	g := k.sdkOf(t.Deref().Pkg).Guard
	if g.Identity == "" || !t.Is(g.Identity) {
		return nil
	}
	entries, _ := at.Entries(at.Field(pointer, g.Kept))
	return entries
}

// isKeptBySDK reports whether v is where a tool reads them.
func (k *catalog) isKeptBySDK(v *flow.Value) bool {
	holds := func(g SDKGuard) bool { return v.Text == g.Kept && v.Args[0].Type.Is(g.Identity) }
	return v.Kind == flow.Field && v.Has(flow.FromViewer) && k.anyGuard(holds)
}

func (k *catalog) anyGuard(match func(SDKGuard) bool) bool {
	for i := range k.sdks {
		if g := k.sdks[i].Guard; g.Identity != "" && match(g) {
			return true
		}
	}
	return false
}
