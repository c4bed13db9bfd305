package data

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/summary"
)

func isGorm(c *flow.Call) bool { return c.Pkg == "gorm.io/gorm" || c.Pkg == "github.com/jinzhu/gorm" }

// addGorm adds what one call of a chain says.
func (r *reader) addGorm(b *builder, c *flow.Call) {
	switch c.Name {
	case "G":
		if len(c.TypeArgs) > 0 {
			b.table = r.tableOf(c.TypeArgs[0])
		}
	case "Raw":
		b.raw = true
	case "Model":
		b.model, b.table = c.Arg(0), cmp.Or(r.tableOf(typeOf(c.Arg(0))), b.table)
	case "Table":
		text, _ := c.Arg(0).Str()
		b.table = firstName(text)
	case "Where", "Having":
		b.filter = all(b.filter, r.predicate(c, c.Arg(0), c.Items(c.Arg(1))))
	case "Or":
		b.filter = &Filter{Form: Any, Parts: []*Filter{b.filter, r.predicate(c, c.Arg(0), c.Items(c.Arg(1)))}}
	case "Joins", "InnerJoins":
		b.join(c, "")
	case "Scopes":
		r.addScopes(b, c)
	case "Association":
		b.filter, b.model, b.table = all(b.filter, equals(b.table+"_id", keyOf(c.Site, b.model))), nil, c.Arg(0).Text
	}
}

// addScopes adds what the functions that a call is given have returned.
func (r *reader) addScopes(b *builder, c *flow.Call) {
	for _, item := range c.Items(c.Arg(0)) {
		scope := &Filter{Form: Variant}
		for _, fn := range item.Value.Leaves() {
			i := slices.IndexFunc(r.run.Frames, func(f *flow.Frame) bool { return f.Via == c && fn.Kind == flow.Func && f.Func == fn.Sym.Body })
			if i < 0 {
				scope.Parts = append(scope.Parts, &Filter{Form: Unread, Values: append(slices.Clone(fn.Args), fn)})
				continue
			}
			result := r.run.Frames[i].Result
			scope.Parts = append(scope.Parts, r.builderOf(result, c.Site).filter)
			b.scopes = append(slices.Clip(b.scopes), result)
		}
		b.filter = all(b.filter, onlyWhen(c.Site, item.When, scope))
	}
}

// ofGorm reads the call that ends a chain.
func (r *reader) ofGorm(c *flow.Call, verb Verb) []*Statement {
	b := *r.builderOf(c.Receiver(), c.Site)
	if b.raw {
		return nil
	}
	r.addUnassigned(&b, c)
	params := slices.DeleteFunc(slices.Clone(c.Params()), func(v *flow.Value) bool { return v.Type.Is("context.Context") })
	params = append(params, flow.Nil(), flow.Nil())
	record := params[0]
	b.table = cmp.Or(b.table, r.tableOf(typeOf(record)))
	if inline := c.Items(params[1]); c.Sig != nil && c.Sig.Variadic && len(inline) > 0 {
		b.filter = all(b.filter, r.inlineCondition(c, inline))
	}
	switch {
	case verb == Adds || c.Recv == "Association" && verb == Changes:
		b.sets = r.entries(c, record)
	case c.Name == "Update" || c.Name == "UpdateColumn":
		b.sets = []*Filter{equals(record.Text, params[1])}
	case verb == Changes:
		b.sets = r.entries(c, record)
	}
	s := b.statement(verb)
	r.addKeys(s, c, b.model, record)
	s.FailsIfEmpty, s.Aggregates = gormOneRow[c.Name], c.Name == "Count"
	s.Variants = flow.NewTuple(append(b.scopes, c.Receiver())...)
	return []*Statement{s}
}

// addKeys adds the primary keys of the records that a call is given, which GORM selects by. Saving one that has none adds it.
func (r *reader) addKeys(s *Statement, c *flow.Call, model, record *flow.Value) {
	key := keyOf(c.Site, model)
	if key.IsNil() && c.Recv != "Association" && (s.Verb == Deletes || s.Verb == Changes && model == nil || gormOneRow[c.Name]) {
		key = keyOf(c.Site, record)
	}
	switch {
	case s.Verb == Adds:
	case !key.IsNil():
		term := equals("id", key)
		term.IfSet, s.Filter = true, all(s.Filter, term)
	case c.Name == "Save":
		s.Verb = Adds
	}
}

func keyOf(at flow.Site, record *flow.Value) *flow.Value {
	if record == nil || typeOf(record) == nil || typeOf(record).Kind != summary.Struct {
		return flow.Nil()
	}
	if key := at.Field(record, "Model", "ID"); slices.ContainsFunc(at.Fields(record), func(e flow.Entry) bool { return e.Key.Text == "Model" }) {
		return key
	}
	return at.Field(record, "ID")
}

// addUnassigned adds the conditions of calls whose result is dropped. In the middle of a chain, they change their receiver.
func (r *reader) addUnassigned(b *builder, last *flow.Call) {
	receiver := last.Receiver()
	if maker := receiver.From(); maker == nil || gormSessions[maker.Name] {
		return
	}
	for _, c := range r.run.Calls {
		if c.Time < last.Time && c.Name == "Where" && c.Receiver() == receiver {
			b.filter = all(b.filter, onlyWhen(last.Site, c.Cond, r.predicate(c, c.Arg(0), c.Items(c.Arg(1)))))
		}
	}
}

// inlineCondition reads what follows the record in First(&record, ...): a condition, or a key.
func (r *reader) inlineCondition(c *flow.Call, items []flow.Item) *Filter {
	first, t := items[0].Value, typeOf(items[0].Value)
	isRecord := t != nil && (t.Kind == summary.Map || t.Kind == summary.Struct)
	if text := flow.Texts(first)[0].String(); isRecord || len(items) > 1 || strings.ContainsAny(text, " =") {
		return r.predicate(c, first, items[1:])
	}
	return equals("id", first)
}

// tableOf returns the name of the table for a record's type, or "".
func (r *reader) tableOf(t *summary.Type) string {
	if t = recordOf(t); t == nil {
		return ""
	}
	if home := r.model.Package(t.Pkg); home != nil && home.Func(t.ID+".TableName") != nil {
		method := home.Func(t.ID + ".TableName")
		r.model.Machine.Read(method)
		for _, c := range method.Consts {
			if c.Kind == summary.ConstString {
				return c.Text
			}
		}
	}
	return t.Name
}
