package data

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/knowledge/words"
	"github.com/mcplint/mcplint/internal/summary"
)

const squirrelPackage = "github.com/Masterminds/squirrel"

// A builder is what a chain of calls has said of a statement so far. It is not changed once it is made.
type builder struct {
	verb       Verb
	table      string
	filter     *Filter
	sets       []*Filter
	asks       []*flow.Value
	columns    []string      // that await their values
	model      *flow.Value   // the record that GORM is given
	scopes     []*flow.Value // what its scopes return
	handle     *flow.Value
	aggregates bool
	raw        bool // the statement is SQL, and has been read as that
	written    flow.Site
}

func (b *builder) statement(verb Verb) *Statement {
	return &Statement{Verb: verb, Table: b.table, Filter: b.filter, Sets: b.sets, Asks: b.asks, Handle: b.handle, Aggregates: b.aggregates, Written: b.written, IsBuilt: true}
}

// builderIn returns the builder that a query is or is spelled by, or nil.
func builderIn(query *flow.Value) *flow.Value {
	switch maker := query.From(); {
	case maker == nil || maker.Pkg != squirrelPackage:
		return nil
	case strings.HasSuffix(maker.Name, "Sql"):
		return maker.Receiver()
	}
	return query
}

// builderOf follows the calls that have made v.
func (r *reader) builderOf(v *flow.Value, at flow.Site) *builder {
	v = v.Unbox()
	if r.built[v] != nil {
		return r.built[v]
	}
	b := &builder{filter: all(), handle: v}
	switch c := v.From(); {
	case v.Kind == flow.Choice:
		b = r.eitherOf(v, at)
	case v.IsOverflow():
		b.filter = &Filter{Form: Unread, Values: []*flow.Value{v}}
	case c != nil && (isGorm(c) || c.Pkg == squirrelPackage):
		*b = *r.builderOf(c.Receiver(), c.Site)
		if isGorm(c) {
			r.addGorm(b, c)
		} else {
			r.addSquirrel(b, c)
		}
	}
	r.built[v] = b
	return b
}

func (r *reader) eitherOf(choice *flow.Value, at flow.Site) *builder {
	merged := &builder{filter: &Filter{Form: Variant}}
	for _, alt := range choice.Options(at.Cond) {
		if alt.Value.Kind == flow.Zero {
			continue
		}
		b := *r.builderOf(alt.Value, at)
		merged.filter.Parts = append(merged.filter.Parts, b.filter)
		if b.filter, b.table = merged.filter, cmp.Or(b.table, merged.table); len(b.sets) >= len(merged.sets) {
			*merged = b
		}
	}
	return merged
}

func (r *reader) addSquirrel(b *builder, c *flow.Call) {
	text, _ := c.Arg(0).Str()
	switch c.Name {
	case "Select":
		for _, column := range c.Items(c.Arg(0)) {
			b.aggregates = b.aggregates || aggregates[strings.ToUpper(words.First(column.Value.Text))]
		}
	case "From", "Into", "Table":
		b.table, b.written = firstName(text), c.Site
	case "Insert", "Replace", "Update", "Delete":
		b.verb, b.table, b.written = map[string]Verb{"Update": Changes, "Delete": Deletes}[c.Name], firstName(text), c.Site
		b.verb = cmp.Or(b.verb, Adds)
	case "Where", "Having":
		b.filter = all(b.filter, r.predicate(c, c.Arg(0), c.Items(c.Arg(1))))
	case "Join", "InnerJoin":
		b.join(c, "JOIN ")
	case "LeftJoin":
		b.join(c, "LEFT JOIN ")
	case "FromSelect":
		inner := r.builderOf(c.Arg(0), c.Site)
		b.table, b.filter = inner.table, all(b.filter, inner.filter)
	case "Set":
		b.sets = append(slices.Clip(b.sets), equals(text, c.Arg(1)))
	case "SetMap":
		b.sets = slices.Concat(b.sets, r.entries(c, c.Arg(0)))
	case "Columns":
		for _, column := range c.Items(c.Arg(0)) {
			b.columns = append(slices.Clip(b.columns), column.Value.Text)
		}
	case "Values":
		for i, item := range c.Items(c.Arg(0)) {
			if i < len(b.columns) {
				b.sets = append(slices.Clip(b.sets), equals(b.columns[i], item.Value))
			}
		}
	}
}

// firstName returns the table in "schema.table AS t".
func firstName(text string) string {
	s := newSQL(Query{Text: flow.Text{flow.NewString(text)}})
	return s.table(0, len(s.tokens))
}

// join adds a call that is given the text of a join, or what follows a keyword in that.
func (b *builder) join(c *flow.Call, keyword string) {
	f := &Filter{Form: Variant}
	for _, text := range flow.Texts(flow.Join(flow.NewString("SELECT 1 FROM own "+keyword), c.Arg(0))) {
		for _, s := range newSQL(bind(c.Site, text, c.Items(c.Arg(1)))).statements() {
			f.Parts, b.asks = append(f.Parts, s.Filter), slices.Concat(b.asks, s.Asks)
		}
	}
	b.filter = all(b.filter, f)
}

// predicate reads a condition that a call is given: SQL with its arguments, a map, a record, or one of squirrel's values.
func (r *reader) predicate(c *flow.Call, v *flow.Value, args []flow.Item) *Filter {
	t, inner := typeOf(v), v.Unbox()
	switch maker := inner.From(); {
	case v.Kind == flow.Choice:
		f := &Filter{Form: Variant}
		for _, alt := range v.Options(c.Cond) {
			f.Parts = append(f.Parts, r.predicate(c, alt.Value, args))
		}
		return f
	case inner.Kind == flow.Zero:
		return all()
	case maker != nil && maker.ID == squirrelPackage+".Expr":
		return r.predicate(maker, maker.Arg(0), maker.Items(maker.Arg(1)))
	case maker != nil && isGorm(maker):
		return r.builderOf(inner, c.Site).filter
	case inner.Kind == flow.String || inner.Kind == flow.Concat || t != nil && t.Kind == summary.String && inner.Kind == flow.Choice:
		return conditionText(c, inner, args)
	case t != nil && t.Pkg == squirrelPackage && t.Kind == summary.Slice:
		return r.conjunction(c, inner, t.Name == "Or")
	case t != nil && t.Kind == summary.Map:
		f := all(r.entries(c, inner)...)
		for term := range f.Terms() {
			term.Equates = t.Pkg != squirrelPackage || t.Name == "Eq"
		}
		return f
	case t != nil && t.Kind == summary.Struct && r.model.Package(t.Pkg) != nil:
		return all(r.entries(c, inner)...)
	}
	return &Filter{Form: Unread, Values: append(valuesOf(args), v)}
}

func conditionText(c *flow.Call, v *flow.Value, args []flow.Item) *Filter {
	f := &Filter{Form: Variant}
	for _, text := range flow.Texts(v) {
		s := newSQL(bind(c.Site, text, args))
		if len(s.tokens) == 1 && len(args) == 1 {
			column := equals(text.String(), args[0].Value)
			column.Maker, column.Entry = c, text.String()
			return column
		}
		f.Parts = append(f.Parts, s.filter(0, len(s.tokens)))
	}
	return f
}

func (r *reader) conjunction(c *flow.Call, list *flow.Value, isOr bool) *Filter {
	f := all()
	for _, item := range c.Items(list) {
		part := r.predicate(c, item.Value, nil)
		if !isOr {
			part = onlyWhen(c.Site, item.When, part)
		}
		f.Parts = append(f.Parts, part)
	}
	if isOr {
		f.Form = Any
	}
	return f
}

// onlyWhen returns a filter that the code applies under a condition.
func onlyWhen(at flow.Site, when *flow.Cond, f *Filter) *Filter {
	if when == nil || at.Cond.Implies(when) {
		return f
	}
	return &Filter{Form: Variant, Parts: []*Filter{f, all()}, When: when}
}

// entries returns a term for each entry of a map, or for each field of a record that has been set.
func (r *reader) entries(c *flow.Call, v *flow.Value) (terms []*Filter) {
	entries := c.Fields(v)
	if v.Unbox().Kind == flow.Map {
		entries, _ = c.Entries(v.Unbox())
	}
	for _, entry := range entries {
		key := entry.Key.Unbox().Text
		term := equals(key[strings.LastIndexByte(key, '.')+1:], entry.Value)
		term.Maker, term.Entry = c, key
		if memory := v.Unbox().Obj; memory != nil && memory.Made != nil && memory.Made.Frame != nil {
			term.Literal = *memory.Made
		}
		terms = append(terms, onlyWhen(c.Site, entry.When, term))
	}
	return terms
}
