// Package surface works out which tools, contracts and servers exist.
//
// It evaluates start-up code with models in place of the SDKs' functions, and
// can then call each handler that was registered. It knows no SDK: a [Config]
// describes those, and says who follows HTTP.
package surface

import (
	"reflect"

	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/model"
)

// A Model is the MCP surface of a package or program, with the evaluator's state after start-up.
// It may not be used concurrently.
type Model struct {
	model.Input
	Layer *model.Layer

	// In a program, Tools are those that can reach a registration; in a package, those that it names.
	Tools []*Tool
	// Others are the resources and prompts.
	Others []*Tool
	// Sealed are those of both that are there at the end of start-up. Equal models have them in the same order.
	Sealed       []*Tool
	Contracts    []*Contract
	Capabilities []*Capability
	Servers      []*Server
	Transports   []*Transport
	Approvals    []*Approval

	// Machine and Startup are nil if the code has nothing to do with MCP.
	Machine *flow.Machine
	// Startup is the run of the initialisers and of main, or of a package's entry points.
	Startup *flow.Run
	// Swept is the run of what a program leaves to libraries to call. It is nil in other scopes.
	Swept *flow.Run
	// StartedAt is the time at which start-up is over. It is 0 until then.
	StartedAt int64

	builder  *Builder
	answers  memo
	surveyed map[flow.Question]any
}

// A memo holds what has been worked out from a model or a call, by its type.
type memo map[reflect.Type]any

// Remember returns what compute does, and calls it only once for each type of answer and each tool, which
// may be nil. That lets inspections share costly work without knowing of each other. A tool's answers go with its trace.
func Remember[T any](m *Model, subject *Tool, compute func() T) T {
	known, question := &m.answers, reflect.TypeFor[T]()
	if subject != nil {
		known = &subject.answers
	}
	if *known == nil {
		*known = memo{}
	}
	if (*known)[question] == nil {
		(*known)[question] = compute()
	}
	return (*known)[question].(T)
}

// Plain returns a point of a run as a record has it.
func Plain(site flow.Site) model.Site {
	plain := model.Site{Pos: site.Pos()}
	for _, frame := range site.Stack() {
		pos := frame.Site.Pos()
		if len(plain.Calls) == 0 || !pos.IsValid() {
			pos = frame.Func.Position()
		}
		plain.Calls = append(plain.Calls, model.Step{Func: frame.Func.Name, Pos: pos})
	}
	return plain
}
