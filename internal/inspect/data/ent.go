package data

import (
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/discover/surface"
	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/summary"
)

const (
	entPackage = "entgo.io/ent"
	entSQL     = entPackage + "/dialect/sql"
)

// ent's builders are generated, and so are own code. A statement is a call of one, from outside, that gets to the library.

func isGeneratedByEnt(fn *summary.Func) bool {
	p := fn.Package()
	return p.Files[fn.Pos.File].Generated && slices.Contains(p.Imports, entSQL)
}

func (*reader) isOfEnt(site flow.Site) bool {
	return site.Frame != nil && isGeneratedByEnt(site.Frame.Func)
}

var entVerbs = map[string]Verb{
	"Query": Reads, "QueryNodes": Reads, "CountNodes": Reads, "CreateNode": Adds, "BatchCreate": Adds, "UpdateNode": Changes, "UpdateNodes": Changes, "DeleteNodes": Deletes,
}

func (r *reader) ofEnt() (statements []*Statement) {
	byEntry := map[*flow.Frame]*Statement{}
	for _, c := range r.run.Calls {
		if !strings.HasPrefix(c.Pkg, entPackage) || !r.isOfEnt(c.Site) {
			continue
		}
		entry := r.entEntry(c.Frame)
		// Later calls scan its rows and load its edges.
		if verb, runs := entVerbs[c.Name]; runs && len(c.Params()) > 2 && byEntry[entry] == nil && len(c.Frame.Args) > 0 {
			byEntry[entry] = r.entStatement(c, entry, verb)
			statements = append(statements, byEntry[entry])
		}
		if s := byEntry[entry]; s != nil {
			s.Calls = append(s.Calls, c)
		}
	}
	return statements
}

// entEntry returns the call by which other code has got to a generated function.
func (r *reader) entEntry(f *flow.Frame) *flow.Frame {
	for r.isOfEnt(f.Site) {
		f = f.Site.Frame
	}
	return f
}

// beforeHooks returns the call of a builder, for an entry by which a hook or an interceptor only hands its statement on.
func (r *reader) beforeHooks(entry *flow.Frame) *flow.Frame {
	chain := entry.Site.Inside(func(f *flow.Frame) bool { return isGeneratedByEnt(f.Func) })
	if !entry.Func.Literal || chain == nil {
		return entry
	}
	return r.beforeHooks(r.entEntry(chain))
}

func (r *reader) entStatement(c *flow.Call, entry *flow.Frame, verb Verb) *Statement {
	s := &Statement{Site: entry.Site, Written: r.beforeHooks(entry).Site, Generated: entry, Verb: verb, Aggregates: c.Name == "CountNodes"}
	built := c.Frame.Args[0]
	// Interceptors may stand between a query and its execution, so it is taken as it was last in sight.
	if query := c.Inside(func(f *flow.Frame) bool { return strings.HasSuffix(f.Func.Name, "ithInterceptors") }); query != nil {
		built = query.Args[1].Unbox()
	}
	s.Table, s.FailsIfEmpty = entityOf(c.Frame.Func), entOneRow[strings.TrimSuffix(entry.Func.Method, "X")] || c.Name == "UpdateNode"
	if mutation := c.Field(built, "mutation"); verb != Reads {
		built = mutation
		for _, field := range c.Fields(mutation) {
			if value := c.Deref(field.Value); field.Value.Leaves()[0].Kind == flow.Pointer && field.Key.Text != "id" {
				s.Sets = append(s.Sets, equals(r.columnOf(mutation, field.Key.Text), value))
			}
		}
	}
	s.Filter = r.entQuery(c, built, 0)
	if id := c.Field(built, "id"); verb > Adds && !id.IsNil() {
		s.Filter = all(s.Filter, equals("id", c.Deref(id)))
	}
	if r.interceptsEnt() {
		s.Filter = nil
	}
	return s
}

// columnOf returns the column for a field of a mutation. That of an edge is named for the other record's id.
func (r *reader) columnOf(mutation *flow.Value, field string) string {
	if t := typeOf(mutation); t != nil && r.hasField(t, func(name string) bool { return name == "cleared"+field }) {
		return field + "_id"
	}
	return field
}

// interceptsEnt reports whether the program has interceptors or privacy rules, which add conditions out of sight.
func (r *reader) interceptsEnt() bool { return interceptors.Of(r.model, "") }

var interceptors = surface.NewSurvey("ent's interceptors", func(m *surface.Model, _ string) bool {
	intercepts := func(fn *summary.Func) bool {
		callsIntercept := fn.Names(func(c *summary.Callee) bool { return c.Name == "Intercept" })
		isOfSchema := (fn.Method == "Interceptors" || fn.Method == "Policy") && slices.Contains(fn.Package().Imports, entPackage)
		return (callsIntercept || isOfSchema) && !fn.Package().Files[fn.Pos.File].Generated
	}
	return slices.ContainsFunc(m.Packages, func(p *summary.Package) bool { return slices.ContainsFunc(p.Funcs, intercepts) })
})

// entityOf returns Note for a method of NoteQuery or NoteUpdateOne.
func entityOf(fn *summary.Func) string {
	name, _, _ := strings.Cut(fn.Name, ".")
	for _, suffix := range []string{"One", "Bulk", "Query", "Select", "GroupBy", "Create", "Update", "Delete"} {
		name = strings.TrimSuffix(name, suffix)
	}
	return name
}

const maxEntDepth = 8

// entQuery returns the predicates of a builder, and of those that it follows an edge from.
func (r *reader) entQuery(c *flow.Call, built *flow.Value, depth int) *Filter {
	f := r.entPredicates(c, c.Field(built, "predicates"), All, depth)
	for _, path := range c.Field(built, "path").Leaves() {
		for _, held := range path.Args {
			t := typeOf(c.Deref(held))
			switch parent := c.Deref(held); {
			case t == nil || depth > maxEntDepth || path.Kind != flow.Func || strings.HasSuffix(t.Name, "Client"):
			case strings.HasSuffix(t.Name, "Query"):
				f.Parts = append(f.Parts, r.entQuery(c, parent, depth+1))
			default:
				f.Parts = append(f.Parts, equals(t.Name+"_id", c.Field(parent, "ID")))
			}
		}
	}
	return f
}

func (r *reader) entPredicates(c *flow.Call, list *flow.Value, form Form, depth int) *Filter {
	f := &Filter{Form: form}
	for _, item := range c.Items(list) {
		part := r.entPredicate(c, item.Value, depth+1)
		if form == All {
			part = onlyWhen(c.Site, item.When, part)
		}
		f.Parts = append(f.Parts, part)
	}
	return f
}

func (r *reader) entPredicate(c *flow.Call, v *flow.Value, depth int) *Filter {
	switch maker := v.From(); {
	case depth > maxEntDepth:
	case maker != nil && maker.Name == "AndPredicates":
		return r.entPredicates(maker, maker.Arg(0), All, depth)
	case maker != nil && maker.Name == "OrPredicates":
		return r.entPredicates(maker, maker.Arg(0), Any, depth)
	case maker != nil && maker.Pkg == entSQL && strings.HasPrefix(maker.Name, "Field"):
		term := equals(maker.Arg(0).Text, maker.Arg(1))
		term.Equates, term.Maker = maker.Name == "FieldEQ" || maker.Name == "FieldIn", maker
		return term
	case v.Kind == flow.Func && len(v.Args) == 1 && strings.HasPrefix(v.Sym.Body.Name, "Has"):
		return r.entEdge(c, v, depth)
	}
	return &Filter{Form: Unread, Values: append(slices.Clone(v.Args), v)}
}

// entEdge reads HasOwnerWith(...), in which the other record's id is the column owner_id.
func (r *reader) entEdge(c *flow.Call, v *flow.Value, depth int) *Filter {
	edge, _, _ := strings.Cut(strings.TrimPrefix(v.Sym.Body.Name, "Has"), "With")
	f := r.entPredicates(c, c.Deref(v.Args[0]), All, depth)
	for term := range f.Terms() {
		if term.Column == "id" {
			term.Column = strings.ToLower(edge) + "_id"
		} else if term.Table == "" {
			term.Table = edge
		}
	}
	return f
}
