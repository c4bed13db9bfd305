package effect

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/inspect/sqltoken"
	"github.com/mcplint/mcplint/internal/knowledge/words"
	"github.com/mcplint/mcplint/internal/model"
)

// statementsOf returns the statements that a call of a driver may run.
func (l *Library) statementsOf(c *flow.Call) []Statement {
	var statements []Statement
	for _, text := range QueryTexts(c) {
		statements = append(statements, l.parse(text.String())...)
	}
	if len(statements) == 0 {
		return []Statement{{Text: flow.Hole, Kind: model.Unknown}}
	}
	return statements
}

// parse looks for the program's own routines only once a statement needs them.
func (l *Library) parse(text string) []Statement {
	statements, known := l.parsed[text]
	if !known {
		statements = parseSQL(text)
		if slices.ContainsFunc(statements, func(s Statement) bool { return s.Kind&model.Unknown != 0 }) {
			statements = storedRoutines.Of(l.model, "").parse(text)
		}
		l.parsed[text] = statements
	}
	return statements
}

// QueryTexts returns the texts that a call of a driver may run.
func QueryTexts(c *flow.Call) []flow.Text {
	var texts []flow.Text
	for _, query := range QueriesOf(c) {
		for _, text := range flow.Texts(query) {
			if original := beforeRewriting(text); original != nil {
				texts = append(texts, flow.Texts(original)...)
			} else if len(text) == 1 && builderVerb(text[0]) != "" {
				texts = append(texts, flow.Text{flow.NewString(builderVerb(text[0]) + " "), text[0]})
			} else {
				texts = append(texts, text)
			}
		}
	}
	return texts
}

// beforeRewriting returns the statement that text is, but for its placeholders or spacing, or nil.
func beforeRewriting(text flow.Text) *flow.Value {
	if len(text) != 1 || text[0].From() == nil || !rewriters[text[0].From().Name] {
		return nil
	}
	original := firstString(text[0].From())
	if original != nil && original.Kind == flow.Result {
		return cmp.Or(beforeRewriting(flow.Text{original}), original)
	}
	return original
}

// QueriesOf returns the SQL that a call is given, or that its receiver was prepared from.
func QueriesOf(c *flow.Call) []*flow.Value {
	if query := firstString(c); query != nil {
		return []*flow.Value{query}
	}
	if strings.HasSuffix(c.Recv, "Stmt") {
		var queries []*flow.Value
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
	// Some libraries take the statement as the first of any arguments, and some take a builder last.
	if strings.HasSuffix(c.Name, "With") && len(c.Args) > 0 {
		return c.Args[len(c.Args)-1:]
	}
	if items := c.Items(c.Arg(0)); len(items) > 0 {
		return []*flow.Value{items[0].Value}
	}
	return []*flow.Value{c.Arg(0)}
}

// builderVerb returns the verb of a query builder, or of the statement that one spelled, or nothing.
func builderVerb(query *flow.Value) string {
	builder := ""
	if maker := query.From(); maker != nil && spellers[maker.Name] {
		builder = maker.Recv
	} else if t := query.Unbox().Type.Deref(); t != nil && strings.HasSuffix(t.Name, "Builder") {
		builder = t.Name
	}
	if verb := words.First(builder); isQueryVerb(strings.ToUpper(verb)) {
		return verb
	}
	return ""
}

// readStatement judges a call by the SQL that it runs. Of several statements the gravest stands for it.
func (l *Library) readStatement(e *Effect) *Effect {
	e.statements = l.statementsOf(e.Call)
	for _, text := range QueryTexts(e.Call) {
		e.noteSpliced(text, func(part int) bool { return l.staysQuoted(e.Call, text, part) })
	}
	if refusesChanges(e.Call, e.statements) {
		e.spliced, e.dictated = nil, nil
		for i, s := range e.statements {
			if _, gets := changingFunctions[s.function]; !gets && !sessionVerbs[s.Verb] {
				e.statements[i] = Statement{Text: s.Text, Kind: model.Read, Table: s.Table, Reads: s.Reads}
			}
		}
	}
	e.standFor(e.statements)
	return e
}

// standFor makes e the effect of the gravest of some statements.
func (e *Effect) standFor(statements []Statement) {
	s := slices.MaxFunc(statements, func(a, b Statement) int { return gravity(a.Kind) - gravity(b.Kind) })
	e.Kind, e.Table, e.Purpose, e.statement = cmp.Or(s.Kind, model.Read), s.Table, s.Purpose, &s
	e.Adds = s.Adds && !slices.ContainsFunc(statements, func(other Statement) bool { return !other.Adds })
	if e.What = e.Call.Short(); s.Verb != "" {
		e.What += " (" + strings.TrimSpace(s.Verb+" "+cmp.Or(s.function, s.Table)) + ")"
	}
}

// refusesChanges reports whether the database would refuse any change that a call's statements make.
//
// SQLite's drivers ignore the option that makes a transaction read-only, so it counts only
// for a driver that is known to send it. Even then, one statement can end the transaction for the next.
func refusesChanges(c *flow.Call, statements []Statement) bool {
	mayEnd := slices.ContainsFunc(statements, func(s Statement) bool {
		return sessionVerbs[s.Verb] || strings.Contains(s.Text, flow.Hole) && !runsOneStatement(c)
	})
	return !c.Receiver().IsNil() && !slices.ContainsFunc(c.Receiver().Leaves(), func(receiver *flow.Value) bool {
		links := chain(receiver)
		inTransaction := slices.ContainsFunc(links, beginsReadOnly) && slices.ContainsFunc(links, enforcesReadOnly)
		protected := inTransaction && !mayEnd || slices.ContainsFunc(links, opensReadOnly)
		return receiver.Kind != flow.Zero && !protected
	})
}

// runsOneStatement reports whether a call prepares its text, which then cannot hold several statements.
func runsOneStatement(c *flow.Call) bool {
	return strings.HasSuffix(c.Recv, "Stmt") || isPgx(c) && strings.HasPrefix(c.Name, "Query")
}

func isPgx(c *flow.Call) bool { return strings.HasPrefix(c.Pkg, "github.com/jackc/pgx") }

func beginsReadOnly(c *flow.Call) bool {
	if !strings.Contains(c.Name, "Begin") {
		return false
	}
	readOnly, _ := c.Field(c.Arg(1), "ReadOnly").Truth()
	mode, _ := c.Field(c.Arg(1), "AccessMode").Str()
	return readOnly || mode == "read only"
}

func enforcesReadOnly(c *flow.Call) bool { return isPgx(c) || enforcingDrivers[driverOpenedBy(c)] }

// driverOpenedBy returns the driver's name in a call such as sql.Open(driver, source), or nothing.
func driverOpenedBy(c *flow.Call) string {
	texts := argsOfType(c, isString)
	if c.Recv != "" || len(texts) != 2 {
		return ""
	}
	driver, _ := texts[0].Str()
	return driver
}

// readOnlySource matches the name of an SQLite file that is opened for reading. Only a URI has options.
var readOnlySource = regexp.MustCompile(`^file:.*[?&]mode=ro(&|$)`)

func opensReadOnly(c *flow.Call) bool {
	return strings.HasPrefix(driverOpenedBy(c), "sqlite") && allTextsMatch(argsOfType(c, isString)[1], readOnlySource)
}

func allTextsMatch(v *flow.Value, pattern *regexp.Regexp) bool {
	return !slices.ContainsFunc(flow.Texts(v), func(text flow.Text) bool { return !pattern.MatchString(text.String()) })
}

// readStages judges an aggregation, which writes if it ends in $out or $merge.
func readStages(e *Effect) *Effect {
	c := e.Call
	c.Walk(c.Arg(1), func(v *flow.Value) bool {
		if v.Kind == flow.String && (v.Text == "$out" || v.Text == "$merge") {
			e.Kind |= model.Write
		}
		return !v.Symbolic()
	})
	if slices.ContainsFunc(c.Arg(1).Leaves(), (*flow.Value).Symbolic) {
		e.Kind |= model.Unknown
	}
	return e
}

// readCypher judges a call by the clauses of the graph query that it runs.
func readCypher(e *Effect) *Effect {
	for _, text := range QueryTexts(e.Call) {
		e.noteSpliced(text, func(int) bool { return false })
		e.Kind |= cypherKind(text.String())
	}
	return e
}

func cypherKind(query string) model.EffectKind {
	tokens, _ := sqltoken.Split(query)
	if len(tokens) == 0 || tokens[0] == flow.Hole {
		return model.Unknown
	}
	kind := model.Read
	for i, token := range tokens {
		next := ""
		if i+1 < len(tokens) {
			next = tokens[i+1]
		}
		isKey := next == ":" // which may be spelled like a clause
		isSubquery := token == "CALL" && (next == "{" || next == "(")
		if !isKey && !isSubquery {
			kind |= cypherClauses[token]
		}
	}
	return kind
}
