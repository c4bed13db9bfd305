package effect

import (
	"net/url"
	"slices"

	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/model"
)

// settleReplays corrects the effects of requests that a handler makes and hands
// to the app's own router. Such a request does not reach the network, and of the
// routes it reaches only those that its method and path lead to.
func (r *reader) settleReplays(all Effects) Effects {
	for _, e := range all {
		if e.Call == nil || e.Medium != model.Remote || methodArg(e.Call) == nil {
			continue
		}
		request := e.Call
		carries := func(args []*flow.Value) bool {
			return slices.ContainsFunc(args, func(v *flow.Value) bool { return v.Type.Is("net/http.Request") && requestMaker(v) == request })
		}
		serves := func(f *flow.Frame) bool { return carries(f.Args) && r.model.HandlesRequests(f.Func) }
		routed := slices.ContainsFunc(r.run.Calls, func(c *flow.Call) bool {
			return c.Name == "ServeHTTP" && c.Recv != "ReverseProxy" && carries(c.Args)
		})
		if !routed && !slices.ContainsFunc(r.run.Frames, serves) {
			continue
		}
		e.Kind, e.Medium, e.Target = e.Kind&^model.Network, "", nil
		world := replayWorld(request)
		for _, inner := range all {
			if inner != e && inner.Inside(serves) != nil && inner.Kind&model.Changes != 0 {
				inner.Kind = reachedBy(inner, request, world)
			}
		}
	}
	return all
}

// reachedBy returns what an effect within a replay counts for: nothing on a route
// that the request does not take, and unknown on one that it may or may not.
func reachedBy(e *Effect, request *flow.Call, world *flow.World) model.EffectKind {
	kind := e.Kind
	for c, outer := e.Cond, flow.Common(e.Cond, request.Cond); c != outer; c = c.Parent {
		answer := world.HoldsBelow(c, c.Parent)
		if answer == flow.No {
			return 0
		}
		routes := func(v *flow.Value) bool { return routePart(v, request) != "" }
		if answer == flow.Maybe && !c.Assumed() && (c.Instr == nil || e.Find(c.Test, routes) != nil) {
			kind = model.Unknown
		}
	}
	return kind
}

// routePart tells whether v is the "Method" or the "Path" of a request, or else is empty.
func routePart(v *flow.Value, request *flow.Call) string {
	if v.Kind == flow.Field && (v.Text == "Method" || v.Text == "Path") && requestMaker(v) == request {
		return v.Text
	}
	return ""
}

// replayWorld supposes that a request has the method and path that it was made with.
func replayWorld(request *flow.Call) *flow.World {
	return &flow.World{Suppose: func(_ *flow.World, v *flow.Value) *flow.Value {
		switch address := addressArg(request); routePart(v, request) {
		case "Method":
			return methodArg(request)
		case "Path":
			if address != nil {
				if text, known := address.Str(); known {
					if parsed, err := url.Parse(text); err == nil {
						return flow.NewString(parsed.Path)
					}
				}
			}
		}
		return nil
	}}
}
