package surface

import (
	"slices"

	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/model"
)

// CallsUnboundMethod reports whether a call is of an own interface's method, of which no implementation is in sight.
// An interface with no name does not count: it is for probing a library's value, as for Timeout on an error.
func (m *Model) CallsUnboundMethod(c *flow.Call) bool {
	return c.Interface != nil && m.Machine.Own(c.Pkg) && c.Recv != "interface"
}

// CallsLostFunction reports whether a call is of a function value that may be own code. One that a library made is that library's.
func CallsLostFunction(c *flow.Call) bool {
	fn := c.Fn
	for fn != nil && (fn.Kind == flow.Field || fn.Kind == flow.Element) {
		fn = fn.Args[0]
	}
	// A cast means that own code put it into an interface value.
	return fn != nil && (fn.Kind == flow.Unknown || fn.Kind == flow.Cast)
}

// BlindSpots returns the places past which the call of a tool could not be followed.
func (t *Tool) BlindSpots() []model.BlindSpot {
	var spots []model.BlindSpot
	add := func(site flow.Site, spot model.BlindSpot) {
		if !slices.ContainsFunc(spots, func(old model.BlindSpot) bool { return old.Pos == site.Pos() && old.Interface == spot.Interface }) {
			spot.Site = Plain(site)
			spots = append(spots, spot)
		}
	}
	for _, useCase := range t.UseCases {
		if useCase.Capability == nil {
			add(useCase.Call.Site, model.BlindSpot{Kind: model.LostCapability})
		}
	}
	// Whoever imports a library binds its interfaces and hooks.
	if t.Model.Scope != model.ProgramScope {
		return spots
	}
	unbound := t.Run.Unbound()
	for _, missed := range t.Run.Gaps {
		if !missed.Limit && !unbound[missed.Instr] {
			add(missed.Site, model.BlindSpot{Kind: model.Unfollowed, What: missed.Reason})
		}
	}
	for _, c := range t.Run.Calls {
		if CallsLostFunction(c) {
			add(c.Site, model.BlindSpot{Kind: model.LostFunction})
		} else if t.Model.CallsUnboundMethod(c) {
			add(c.Site, model.BlindSpot{Kind: model.UnboundMethod, What: c.Short(), Interface: c.Pkg + "." + c.Recv})
		}
	}
	return spots
}
