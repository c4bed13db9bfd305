package data

import (
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/knowledge/words"
	"github.com/mcplint/mcplint/internal/summary"

	"github.com/mcplint/mcplint/internal/eval/flow"
)

// A Query is a SQL statement, or a query builder's condition, with its arguments.
type Query struct {
	Text       flow.Text
	Conditions []Condition

	parameters []parameter // all of them, in order
}

// A Condition is a comparison that selects rows by an argument.
type Condition struct {
	Start, End int // in the query's text
	Arg        *flow.Value
}

// A parameter is a placeholder with what it is given: one value, or any of several.
type parameter struct {
	placeholder
	values []*flow.Value
}

// QueriesOf returns the statements with parameters that a library call may be given.
func QueriesOf(c *flow.Call) []Query {
	params := c.Params()
	if prepare := c.Receiver().From(); prepare != nil && strings.HasPrefix(prepare.Name, "Prepare") {
		params = prepare.Params()
	}
	var queries []Query
	for _, param := range params {
		if param = param.Unbox(); param.Kind != flow.String && param.Kind != flow.Concat && param.Kind != flow.Choice {
			continue
		}
		for _, text := range flow.Texts(param) {
			if query := bind(c.Site, text, argumentsOf(c)); len(query.parameters) > 0 && strings.ContainsAny(text.String(), " =") {
				queries = append(queries, query)
			}
		}
	}
	return queries
}

// argumentsOf returns what a call gives to the parameters of its statement.
func argumentsOf(c *flow.Call) []flow.Item {
	params := c.Params()
	if len(params) == 0 {
		return nil
	}
	last := params[len(params)-1]
	if maker := last.From(); maker != nil && expandsArguments(maker) {
		return argumentsOf(maker)
	}
	if c.Sig == nil || !c.Sig.Variadic {
		return []flow.Item{{Value: last, When: c.Cond}}
	}
	return c.Items(last)
}

func expandsArguments(c *flow.Call) bool {
	return strings.HasSuffix(c.Pkg, "/sqlx") && (c.Name == "In" || strings.HasSuffix(c.Name, "Named"))
}

func bind(at flow.Site, text flow.Text, args []flow.Item) Query {
	query, found := Query{Text: text}, placeholders(text.String())
	// Past an argument that may be missing or may be many, the places no longer match.
	sure := slices.IndexFunc(args, func(arg flow.Item) bool { return arg.Many || !at.Cond.Implies(arg.When) })
	if sure < 0 || !args[sure].Many && len(found) == len(args) {
		sure = len(args)
	}
	for _, p := range found {
		bound := parameter{placeholder: p}
		switch arg := named(at, args, p.name); {
		case arg != nil:
			bound.values = []*flow.Value{arg}
		case 0 <= p.index && p.index < sure:
			bound.values = []*flow.Value{args[p.index].Value}
		case p.index >= sure:
			bound.values = valuesOf(args[sure:])
		default:
			bound.values = valuesOf(args)
		}
		if query.parameters = append(query.parameters, bound); len(bound.values) > 0 && p.start < p.end {
			query.Conditions = append(query.Conditions, Condition{p.start, p.end, bound.likeliest(args)})
		}
	}
	return query
}

// likeliest returns the argument that is in the parameter's place if none is missing.
func (p parameter) likeliest(args []flow.Item) *flow.Value {
	if len(p.values) > 1 && 0 <= p.index && p.index < len(args) {
		return args[p.index].Value
	}
	return p.values[0]
}

func valuesOf(items []flow.Item) []*flow.Value {
	values := make([]*flow.Value, len(items))
	for i, item := range items {
		values[i] = item.Value
	}
	return values
}

// named returns the argument that sql.Named, a map or a struct gives a name, or nil.
func named(at flow.Site, args []flow.Item, name string) *flow.Value {
	if name == "" {
		return nil
	}
	for _, item := range args {
		arg := item.Value
		entries := at.Fields(arg)
		if call := arg.From(); call != nil && call.Name == "Named" {
			entries = []flow.Entry{{Key: call.Arg(0), Value: call.Arg(1)}}
		} else if arg.Unbox().Kind == flow.Map {
			entries, _ = at.Entries(arg.Unbox())
		}
		if i := slices.IndexFunc(entries, func(e flow.Entry) bool { return Plain(e.Key.Unbox().Text) == Plain(name) }); i >= 0 {
			return entries[i].Value
		}
		if t := typeOf(arg); t != nil && t.Kind == summary.Struct && len(args) == 1 {
			return at.Field(arg, fieldFor(name)) // of a record that was loaded
		}
	}
	return nil
}

// fieldFor returns the field that is named for a column, as OrgID is for org_id.
func fieldFor(column string) string {
	var field strings.Builder
	for _, word := range words.Split(column) {
		if word == "id" {
			word = "ID"
		}
		field.WriteString(strings.ToUpper(word[:1]) + word[1:])
	}
	return field.String()
}

// typeOf returns the type of what v is or points to, or nil.
func typeOf(v *flow.Value) *summary.Type {
	for v.Kind == flow.Choice {
		v = v.Alts[0].Value
	}
	if v.Kind != flow.Box && v.Obj != nil && !v.Symbolic() {
		return v.Obj.Type.Deref()
	}
	return v.Type.Deref()
}

// recordOf returns the named type at the bottom of lists, maps and pointers, or nil.
func recordOf(t *summary.Type) *summary.Type {
	const maxDepth = 8 // a named type may be its own element
	for depth := 0; t != nil && depth < maxDepth; depth++ {
		if t.Kind != summary.Slice && t.Kind != summary.Map && t.Kind != summary.Pointer {
			break
		}
		t = t.Elem()
	}
	if t == nil || t.Pkg == "" || t.Kind != summary.Struct && t.Kind != summary.Interface {
		return nil
	}
	return t
}
