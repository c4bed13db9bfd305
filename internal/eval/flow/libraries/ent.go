package libraries

import (
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/summary"
)

const entPackage = "entgo.io/ent"

// entModel follows ent's generated code through the library, which only hands it back to itself.
func entModel(sym *flow.Symbol) flow.Model {
	switch sym.ID {
	case entPackage + ".QuerierFunc.Query", entPackage + ".MutateFunc.Mutate":
		return func(m *flow.Machine, c *flow.Call) *flow.Value { return m.Call(c.Receiver(), c.Params()...) }
	case entPackage + ".Interceptor.Intercept":
		return func(_ *flow.Machine, c *flow.Call) *flow.Value { return c.Arg(0) }
	case entPackage + "/dialect/sql/sqlgraph.QueryNodes":
		return assignRows
	}
	return nil
}

// CallUnknown takes a hook of ent's for one that hands the mutation on. The call itself stays unknown.
// Else the next step would be run with any mutation, and each of its setters with any value.
func (*Models) CallUnknown(c *flow.Call) *flow.Value {
	isOther := func(alt flow.Alt) bool { return !alt.Value.Type.Is(entPackage + ".MutateFunc") }
	if len(c.Args) != 1 || slices.ContainsFunc(c.Args[0].Options(c.Cond), isOther) {
		return nil
	}
	return c.Args[0]
}

// assignRows has the function in a query's spec make a record, and fills that in. Reading each column would take long, and tell no more.
func assignRows(m *flow.Machine, c *flow.Call) *flow.Value {
	if len(c.Frame.Args) > 0 {
		c.Args = append(c.Args, c.Field(c.Frame.Args[0], "predicates")) // the spec has them only in a closure
	}
	c.Result = m.Results(c)
	before := len(m.Run().Frames)
	m.CallBackWith(c.Field(c.Arg(2), "Assign"), c, flow.Nil(), flow.Nil())
	for _, f := range m.Run().Frames[before:] {
		if f.Func.Method == "assignValues" {
			m.FillFrom(c, f.Args[:1])
		}
	}
	return c.Result
}

// AddsNothing holds where ent loads an edge that is not known to be asked for. That only reads, and would lead through the whole schema.
func (*Models) AddsNothing(fn *summary.Func, args []*flow.Value) bool {
	const params = 6 // the query, a context, the edge's query, the nodes, and two functions
	if len(args) != params || !strings.HasPrefix(fn.Method, "load") || !slices.Contains(fn.Package().Imports, entPackage) {
		return false
	}
	isKnown := func(query *flow.Value) bool { return query.Kind == flow.Pointer }
	return fn.Package().Files[fn.Pos.File].Generated && !slices.ContainsFunc(args[2].Leaves(), isKnown)
}
