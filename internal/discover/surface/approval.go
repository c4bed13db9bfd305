package surface

import (
	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/summary"
)

// An Approval is a value that an MCP route gives capabilities to ask.
type Approval struct {
	Value *flow.Value
	// Site is the route, or the call of Run in a handler.
	Site flow.Site
	Tool *Tool // set in the latter case
}

// noteApproval records the approval of a Caller, unless that is the one which the adapter handed over.
func (b *Builder) noteApproval(caller *flow.Value, site flow.Site, tool *Tool) {
	approval := b.Here().Field(caller, b.Model.Layer.Field("Approval"))
	if only, ok := approval.Only(); tool != nil && ok && only.Kind == flow.Field && only.Args[0].Text == AdapterCaller {
		return
	}
	b.Model.Approvals = append(b.Model.Approvals, &Approval{Value: approval, Site: site, Tool: tool})
}

// AlwaysApproves reports whether a, which is one of the values of an [Approval], says yes to everything.
// The answer is [flow.Maybe] if it cannot be seen into.
func (m *Model) AlwaysApproves(a *flow.Value) flow.Answer {
	switch leaf := a.Unbox(); {
	case leaf.Kind == flow.Global && leaf.Text == m.Layer.AllowAll:
		return flow.Yes
	case a.Kind == flow.Zero || leaf.Kind == flow.Global && m.Layer.Owns(summary.PackageOf(leaf.Text)):
		return flow.No
	case a.Symbolic():
		return flow.Maybe
	}
	b, approve := m.builder, m.Layer.Field("Approve")
	var answer *flow.Value
	run := b.Serve(m.Startup.Cond, func() {
		if a.Kind == flow.Func {
			answer = b.Call(a).Nth(0)
		} else {
			answer = b.CallMethod(a, approve, b.Unknown(nil, "ctx", 0), b.Unknown(nil, "request", flow.FromInput)).Nth(0)
		}
	})
	if len(run.Frames) == 0 {
		return flow.Maybe
	}
	for _, leaf := range answer.Leaves() {
		call := leaf.From()
		delegates := call != nil && call.Name == approve && call.Receiver().Kind == flow.Global && call.Receiver().Text == m.Layer.AllowAll
		if yes, _ := leaf.Truth(); !delegates && (!yes || leaf.Soft) {
			return flow.No
		}
	}
	return flow.Yes
}
