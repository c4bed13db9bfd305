package effect

import (
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/flow"
	"github.com/mcplint/mcplint/internal/words"
)

// statementsOf returns the statements that a call of a driver may run.
func statementsOf(c *flow.Call) []Statement {
	var statements []Statement
	for _, query := range queriesOf(c) {
		for _, text := range flow.Texts(query) {
			if len(text) == 1 && text[0].From() != nil && rewriters[text[0].From().Name] && firstString(text[0].From()) != nil {
				text = flow.Texts(firstString(text[0].From()))[0]
			}
			if len(text) == 1 && builderVerb(text[0]) != "" {
				text = flow.Text{flow.NewString(builderVerb(text[0]) + " "), text[0]}
			}
			statements = append(statements, ParseSQL(text.String())...)
		}
	}
	if len(statements) == 0 {
		return []Statement{{Text: flow.Hole, Kind: Unknown}}
	}
	return statements
}

// rewriters change a statement's placeholders or spacing, and nothing else.
var rewriters = words.SetOf("Rebind In Named BindNamed Replace ReplaceAll TrimSpace ReplacePlaceholders")

// queriesOf returns the SQL that a call is given, or that its receiver was prepared from.
func queriesOf(c *flow.Call) []*flow.Value {
	if query := firstString(c); query != nil {
		return []*flow.Value{query}
	}
	var queries []*flow.Value
	if strings.HasSuffix(c.Recv, "Stmt") {
		for _, link := range chain(c.Receiver()) {
			if link.Name == "Stmt" || link.Name == "StmtContext" {
				link = link.Args[len(link.Args)-1].From() // a transaction's copy
			}
			if link != nil && strings.HasPrefix(link.Name, "Prepare") && firstString(link) != nil {
				queries = append(queries, firstString(link))
			}
		}
		return queries
	}
	// Some libraries take the statement as the first of any arguments.
	if items := c.Items(c.Arg(0)); len(items) > 0 {
		return []*flow.Value{items[0].Value}
	}
	return []*flow.Value{c.Arg(0)}
}

// builderVerb returns the verb of a statement that a query builder spelled, or nothing.
func builderVerb(query *flow.Value) string {
	calls := chain(query)
	if len(calls) == 0 || !strings.EqualFold(calls[0].Name, "ToSQL") && calls[0].Name != "Build" && calls[0].Name != "Query" {
		return ""
	}
	if verb := words.First(calls[0].Recv); isQueryVerb(strings.ToUpper(verb)) {
		return verb
	}
	return ""
}

// readStatement judges a call by the SQL that it runs. Of several statements the gravest stands for it.
func readStatement(e *Effect) *Effect {
	gravity := func(s Statement) int {
		if s.Kind&Changes != 0 && s.Purpose == "" && purposeOfStatement(s) == "" {
			return int(Unknown) + int(s.Kind)
		}
		return int(s.Kind)
	}
	statements := statementsOf(e.Call)
	s := slices.MaxFunc(statements, func(a, b Statement) int { return gravity(a) - gravity(b) })
	if s.Kind == 0 {
		s.Kind = Read
	}
	if inReadOnlyTransaction(e.Call) {
		s = Statement{Kind: Read, Table: s.Table}
	}
	e.Kind, e.Table, e.Purpose, e.statement = s.Kind, s.Table, s.Purpose, &s
	e.Adds = s.Adds && !slices.ContainsFunc(statements, func(other Statement) bool { return !other.Adds })
	if s.Verb != "" {
		e.What += " (" + strings.TrimSpace(s.Verb+" "+s.Table) + ")"
	}
	return e
}

// inReadOnlyTransaction reports whether the database would refuse any change that a call makes.
func inReadOnlyTransaction(c *flow.Call) bool {
	for _, receiver := range c.Receiver().Leaves() {
		if receiver.Kind != flow.Zero && !slices.ContainsFunc(chain(receiver), beginsReadOnly) {
			return false
		}
	}
	return !c.Receiver().IsNil()
}

func beginsReadOnly(c *flow.Call) bool {
	if !strings.Contains(c.Name, "Begin") {
		return false
	}
	readOnly, _ := c.Field(c.Arg(1), "ReadOnly").Truth()
	mode, _ := c.Field(c.Arg(1), "AccessMode").Str()
	return readOnly || mode == "read only"
}
