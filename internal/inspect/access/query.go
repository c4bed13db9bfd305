package access

import (
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/eval/flow"
)

// A Query is a SQL statement, or a query builder's condition, with its arguments.
type Query struct {
	Text       flow.Text
	Conditions []Condition
}

// A Condition is a comparison that selects rows by an argument.
type Condition struct {
	Start, End int // in the query's text
	Arg        *flow.Value
}

// queriesOf returns the statements with parameters that a library call may be given.
func queriesOf(c *flow.Call) []Query {
	params := c.Params()
	if len(params) == 0 {
		return nil
	}
	var args []*flow.Value
	if last := params[len(params)-1]; c.Sig != nil && c.Sig.Variadic {
		for _, item := range c.Items(last) {
			args = append(args, item.Value)
		}
	} else {
		args = append(args, last)
	}
	if prepare := c.Receiver().From(); prepare != nil && strings.HasPrefix(prepare.Name, "Prepare") {
		params = prepare.Params()
	}
	var queries []Query
	for _, param := range params {
		if param.Kind != flow.String && param.Kind != flow.Concat && param.Kind != flow.Choice {
			continue
		}
		for _, text := range flow.Texts(param) {
			if found := placeholders(text.String()); len(found) > 0 && strings.ContainsAny(text.String(), " =") {
				queries = append(queries, bind(c.Site, text, found, args))
			}
		}
	}
	return queries
}

func bind(at flow.Site, text flow.Text, found []placeholder, args []*flow.Value) Query {
	query := Query{Text: text}
	for _, p := range found {
		arg := named(at, args, p.name)
		if arg == nil && p.index >= 0 && p.index < len(args) {
			arg = args[p.index]
		}
		if arg != nil && p.start < p.end {
			query.Conditions = append(query.Conditions, Condition{p.start, p.end, arg})
		}
	}
	return query
}

// named returns the argument that sql.Named, a map or a struct gives a name, or nil.
func named(at flow.Site, args []*flow.Value, name string) *flow.Value {
	if name == "" {
		return nil
	}
	for _, arg := range args {
		entries := at.Fields(arg)
		if call := arg.From(); call != nil && call.Name == "Named" {
			entries = []flow.Entry{{Key: call.Arg(0), Value: call.Arg(1)}}
		} else if arg.Unbox().Kind == flow.Map {
			entries, _ = at.Entries(arg.Unbox())
		}
		plain := func(s string) string { return strings.ToUpper(strings.ReplaceAll(s, "_", "")) }
		if i := slices.IndexFunc(entries, func(e flow.Entry) bool { return plain(e.Key.Text) == plain(name) }); i >= 0 {
			return entries[i].Value
		}
	}
	return nil
}
