package output

import (
	"cmp"
	"go/token"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/discover/surface"
	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/knowledge/names"
	"github.com/mcplint/mcplint/internal/summary"
)

const (
	badArguments    = "for bad arguments"
	failedOperation = "when an operation fails"
)

// causeOf completes "the tool returns an error ...". It is "" for a fault of the
// server itself, for an error that is meant for the protocol, and where there is no evidence.
func causeOf(tool *surface.Tool, failure surface.ProtocolError) string {
	return (&causes{model: tool.Model, run: tool.Run, frame: failure.Frame, seen: map[*flow.Value]bool{}}).ofReturn(failure)
}

// causes is one search for a cause.
type causes struct {
	model *surface.Model
	run   *flow.Run
	frame *flow.Frame // that returns the error
	seen  map[*flow.Value]bool
}

func (c *causes) isDeliberate(t *summary.Type) bool {
	return c.model.IsProtocolErrorType(t) || t != nil && c.model.Machine.Own(t.Deref().Pkg) && names.ProtocolError.In(t.Deref().Name)
}

func (c *causes) ofReturn(failure surface.ProtocolError) string {
	// An error that was picked out by such a type is passed on by design.
	for cond := failure.Cond; cond != nil && cond.Frame == failure.Frame; cond = cond.Parent {
		if call := cond.Test.From(); cond.Holds && call != nil && call.ID == "errors.As" && call.Arg(1).Type != nil && c.isDeliberate(call.Arg(1).Type.Deref()) {
			return ""
		}
	}
	cause := c.ofAny(failure.Errors)
	if cause == failedOperation {
		if name := c.failedCallee(failure); name != "" {
			return "when " + name + " fails"
		}
	}
	return cause
}

// failedCallee names the own function whose error a return passes on, or returns "".
func (c *causes) failedCallee(failure surface.ProtocolError) string {
	isReturned := func(err *flow.Value) bool {
		return slices.ContainsFunc(failure.Errors, func(alt flow.Alt) bool {
			return alt.Value == err || slices.ContainsFunc(surface.Wrapped(alt.Value), func(inner flow.Alt) bool { return inner.Value == err })
		})
	}
	for _, f := range slices.Backward(c.run.Frames) {
		results := len(f.Func.Signature().Results)
		if f.Site.Frame == failure.Frame && f.Result != nil && results > 0 && !f.Func.Literal && slices.ContainsFunc(f.Result.Nth(results-1).Leaves(), isReturned) {
			return f.Func.Name
		}
	}
	return ""
}

func (c *causes) ofAny(errors []flow.Alt) string {
	for _, err := range errors {
		if cause := c.of(err); cause != "" {
			return cause
		}
	}
	return ""
}

func (c *causes) of(err flow.Alt) string {
	v, call := err.Value, err.Value.From()
	if c.seen[v] || v.Kind == flow.Box && c.isDeliberate(v.Type) {
		return ""
	}
	c.seen[v] = true
	if wrapped := surface.Wrapped(v); wrapped != nil {
		return c.ofAny(wrapped)
	}
	switch {
	case v.Kind == flow.Global || v.Kind == flow.Box || call != nil && !c.inRun(call):
		return cmp.Or(c.ofBranch(err.When), failedOperation) // a sentinel, or a value of the server's own type
	case call == nil:
		return ""
	case surface.MakesError(call) && call.Frame != c.frame:
		return cmp.Or(c.ofBranch(call.Cond), failedOperation) // a function that the handler calls gives up
	case surface.MakesError(call):
		return c.ofBranch(call.Cond)
	}
	return c.ofCall(call)
}

func (c *causes) inRun(call *flow.Call) bool {
	return len(c.run.Calls) > 0 && call.Time >= c.run.Calls[0].Time
}

// ofCall tells what it means that a library call fails.
func (c *causes) ofCall(call *flow.Call) string {
	given := slices.ContainsFunc(call.Args, func(arg *flow.Value) bool { return arg.Has(flow.FromInput) })
	_, isGetter := surface.ArgumentGetter(call)
	switch result := call.Result.Nth(0); {
	case surface.Marshals(call) || call.Pkg == "reflect" || call.Pkg == "context" || !c.inRun(call):
		return ""
	case call.ID == "io.ReadAll" || strings.HasSuffix(call.Pkg, "/rand") || makesClient(call):
		return "" // nothing that a model could put right
	case isGetter || given && (!result.Has(flow.FromLibrary) || surface.DecodesArguments(call)):
		return badArguments
	case call.ID == "" && !given:
		return "" // a function that is not known
	case call.ID == "":
		return failedOperation
	case result.Has(flow.FromLibrary) && !canFail(call):
		return failedOperation // what it yields is found wanting
	case result.Has(flow.FromLibrary):
		return "when " + call.Short() + " fails"
	}
	return ""
}

func makesClient(call *flow.Call) bool { return call.Recv == "" && names.MakesClient.In(call.Name) }

func canFail(call *flow.Call) bool {
	return call.Sig == nil || slices.ContainsFunc(call.Sig.Results, func(r summary.Member) bool { return call.Sig.TypeOf(r).ID == "error" })
}

// ofBranch tells what the last branch on the way to cond has found wrong.
func (c *causes) ofBranch(cond *flow.Cond) string {
	test := cond.Test
	if test == nil || c.seen[test] || c.run.Cond.Implies(cond) {
		return ""
	}
	c.seen[test] = true
	if test.Kind == flow.Reached {
		for _, alt := range test.Alts {
			if cause := c.ofBranch(alt.When); cause != "" && cond.Holds {
				return cause
			}
		}
		return ""
	}
	if test.Kind == flow.Operation && test.Op == token.EQL && test.Args[1].Kind == flow.Zero && surface.IsError(test.Args[0]) {
		if cond.Holds {
			return "" // it only follows something that went well
		}
		return c.ofAny(surface.ErrorOptions(test.Args[0], cond))
	}
	return c.ofTested(test)
}

// ofTested tells whether a value is about the arguments or about the outcome of an operation.
func (c *causes) ofTested(v *flow.Value) string {
	for _, leaf := range v.Leaves() {
		var cause string
		switch call := leaf.From(); {
		case call != nil && (call.Pkg == "reflect" || !c.inRun(call)):
		case call != nil && call.Name != "Value" && (leaf.Has(flow.FromInput) || call.Sig != nil && len(call.Sig.Results) > 1):
			cause = c.ofCall(call)
		case leaf.Has(flow.FromInput) && !leaf.Has(flow.FromLibrary):
			cause = badArguments
		case leaf.Symbolic() && len(leaf.Args) > 0 && !c.seen[leaf.Args[0]]:
			c.seen[leaf.Args[0]] = true
			cause = c.ofTested(leaf.Args[0])
		}
		if cause != "" {
			return cause
		}
	}
	return ""
}
