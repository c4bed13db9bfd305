package data

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/inspect/effect"
	"github.com/mcplint/mcplint/internal/inspect/sqltoken"
	"github.com/mcplint/mcplint/internal/knowledge/words"
)

// ofSQL returns a statement for each table and verb among the texts that a call may run.
func (r *reader) ofSQL(c *flow.Call) (statements []*Statement) {
	for _, text := range effect.QueryTexts(c) {
		for _, s := range r.ofText(c, text) {
			s.FailsIfEmpty, s.Handle = fetchesOneRow(c) && !s.Aggregates, c.Receiver()
			s.Variants = cmp.Or(s.Variants, flow.NewTuple(effect.QueriesOf(c)...))
			i := slices.IndexFunc(statements, func(old *Statement) bool { return old.Table == s.Table && old.Verb == s.Verb })
			if i < 0 {
				statements = append(statements, s)
			} else if old := statements[i]; old.Filter != nil && s.Filter != nil {
				old.Filter, old.Sets = &Filter{Form: Variant, Parts: []*Filter{old.Filter, s.Filter}}, append(old.Sets, s.Sets...)
			}
		}
	}
	return statements
}

func (r *reader) ofText(c *flow.Call, text flow.Text) []*Statement {
	if len(text) == 0 {
		return nil
	}
	if built := builderIn(text[len(text)-1]); built != nil && len(text) <= 2 {
		b := r.builderOf(built, c.Site)
		s := b.statement(b.verb)
		s.Variants = built
		return []*Statement{s}
	}
	statements := newSQL(bind(c.Site, text, argumentsOf(c))).statements()
	for _, part := range text {
		if part.Kind == flow.String && part.Origin != nil {
			for _, s := range statements {
				s.Written = cmp.Or(s.Written, siteIn(c.Site, c.Speller(part)))
			}
		}
	}
	return statements
}

// siteIn returns the point of a frame from which a site is reached.
func siteIn(site flow.Site, frame *flow.Frame) flow.Site {
	for site.Frame != frame && site.Frame != nil {
		site = site.Frame.Site
	}
	return site
}

func fetchesOneRow(c *flow.Call) bool {
	return strings.HasPrefix(c.Name, "QueryRow") || strings.HasPrefix(c.Name, "Get") || strings.HasPrefix(c.Name, "Scan")
}

// A sqlText is a query in tokens. Its methods take them from one index up to another.
type sqlText struct {
	Query
	text   string
	tokens []string
	spans  []sqltoken.Span
	holes  []parameter
	tables map[string]string // by alias
	// joined holds, for the alias of an outer join, the values in its condition. A row that must have a match there is selected by them.
	joined map[string][]*flow.Value
}

func newSQL(q Query) *sqlText {
	s := &sqlText{Query: q, text: q.Text.String(), tables: map[string]string{}, joined: map[string][]*flow.Value{}}
	s.tokens, s.spans = sqltoken.Split(s.text)
	at := 0
	for i, part := range q.Text {
		if part.Kind != flow.String {
			s.holes = append(s.holes, parameter{placeholder{at: at}, []*flow.Value{part}})
		}
		at += len(q.Text[i : i+1].String())
	}
	return s
}

// split returns the ranges between those tokens outside brackets that are one of some words.
func (s *sqlText) split(from, to int, at words.Set) (ranges [][2]int) {
	for depth, i := 0, from; i <= to; i++ {
		switch {
		case i == to || depth == 0 && at[s.tokens[i]]:
			ranges, from = append(ranges, [2]int{from, i}), i+1
		case s.tokens[i] == "(" || s.tokens[i] == "CASE":
			depth++
		case s.tokens[i] == ")" || s.tokens[i] == "END":
			depth--
		}
	}
	return ranges
}

func (s *sqlText) statements() (statements []*Statement) {
	for _, whole := range s.split(0, len(s.tokens), semicolon) {
		var first *Statement
		for _, part := range s.split(whole[0], whole[1], setOperators) {
			switch next := s.statement(part[0], part[1]); {
			case next == nil:
			case first == nil:
				first, statements = next, append(statements, next)
			case next.Table == first.Table:
				first.Filter = &Filter{Form: Any, Parts: []*Filter{first.Filter, next.Filter}}
			default:
				statements = append(statements, next)
			}
		}
	}
	return statements
}

// statement returns nil for one that is about no rows.
func (s *sqlText) statement(from, to int) *Statement {
	out, ranges := &Statement{Filter: all()}, s.split(from, to, clauses)
	for _, clause := range ranges[1:] {
		from, to := clause[0], clause[1]
		switch keyword := s.tokens[from-1]; keyword {
		case "SELECT":
			out.Aggregates = out.Verb == Reads && from < to && aggregates[s.tokens[from]]
			if inner := s.subqueryOf(out, from, to); inner != nil {
				out.Filter.Parts = append(out.Filter.Parts, inner)
			} else {
				out.Asks = append(out.Asks, s.term(from, to).Values...)
			}
		case "DELETE":
			out.Verb = Deletes
		case "INTO":
			out.Verb, out.Table, out.Sets = Adds, s.table(from, to), s.inserted(from, to)
		case "UPDATE", "FROM", "JOIN", "USING":
			if keyword == "UPDATE" && out.Table == "" {
				out.Verb = Changes
			}
			out.Table = cmp.Or(out.Table, s.table(from, to))
			out.Filter.Parts = append(out.Filter.Parts, s.nested(from, to)...)
		case "SET":
			out.Sets = append(out.Sets, s.assigned(from, to)...)
		case "WITH":
			out.Filter.Parts = append(out.Filter.Parts, s.nested(from, to)...)
		case "ON":
			out.Filter.Parts = append(out.Filter.Parts, s.joinCondition(out, from, to))
		case "WHERE", "HAVING":
			out.Filter.Parts = append(out.Filter.Parts, s.filter(from, to))
		}
	}
	if out.Table == "" && s.tokens[min(from, len(s.tokens)-1)] != words.Hole {
		return nil
	}
	return out
}

// subqueryOf reads the statement in "SELECT EXISTS (...)", which stands for the whole.
func (s *sqlText) subqueryOf(out *Statement, from, to int) *Filter {
	if to-from < 4 || s.tokens[from] != "EXISTS" {
		return nil
	}
	inner := s.statement(from+2, s.closing(from+1))
	if inner == nil {
		return nil
	}
	out.Table = inner.Table
	return inner.Filter
}

// nested returns what stands for a subquery that rows are taken from, or for text after a table that is not known.
func (s *sqlText) nested(from, to int) []*Filter {
	if from < to && s.tokens[to-1] == words.Hole {
		return []*Filter{{Form: Unread, Values: s.allValues()}}
	}
	if term := s.term(from, to); len(term.Values) > 0 {
		term.Column, term.Equates = "", true
		return []*Filter{term}
	}
	return nil
}

// table returns the table that a clause starts with, and notes its alias.
func (s *sqlText) table(from, to int) string {
	for from+2 < to && s.tokens[from+1] == "." {
		from += 2
	}
	if from >= to {
		return ""
	}
	name := sqltoken.Name(s.tokens[from])
	if s.tables[name] = name; from+1 < to && s.tokens[from+1] == "AS" {
		from++
	}
	if from+1 < to {
		s.tables[sqltoken.Name(s.tokens[from+1])] = name
	}
	return name
}

// joinCondition returns what an ON asks of every row. That of an outer join asks nothing.
func (s *sqlText) joinCondition(out *Statement, from, to int) *Filter {
	join := from - 1
	for join > 0 && s.tokens[join] != "JOIN" {
		join--
	}
	if s.tokens[join] != "JOIN" {
		return all() // ON CONFLICT
	} else if join == 0 || !outerJoins[s.tokens[join-1]] {
		return s.filter(from, to)
	}
	values := s.term(from, to).Values
	s.joined[sqltoken.Name(s.tokens[from-2])], out.Asks = values, append(out.Asks, values...)
	return all()
}

func (s *sqlText) filter(from, to int) *Filter {
	for _, connective := range []struct {
		form Form
		word words.Set
	}{{Any, or}, {All, and}} {
		if ranges := s.split(from, to, connective.word); len(ranges) > 1 {
			f := &Filter{Form: connective.form}
			for _, part := range ranges {
				f.Parts = append(f.Parts, s.filter(part[0], part[1]))
			}
			return f
		}
	}
	switch {
	case from >= to:
		return all()
	case to-from > 2 && s.tokens[from] == "(" && s.tokens[from+1] != "SELECT" && s.closing(from) == to-1:
		return s.filter(from+1, to-1)
	case s.tokens[from] == words.Hole && !comparisons.Any(s.tokens[from:to]):
		return &Filter{Form: Unread, Values: s.allValues()}
	case s.tokens[to-1] == words.Hole && to-from > 1 && !comparisons[s.tokens[to-2]] && s.tokens[to-2] != "$":
		return all(s.term(from, to-1), &Filter{Form: Unread, Values: s.allValues()})
	}
	return s.term(from, to)
}

// closing returns the index of the bracket that closes another, or else the end.
func (s *sqlText) closing(open int) int {
	return sqltoken.Extend(s.tokens, open, +1, func(string) bool { return false }) + 1
}

func (s *sqlText) allValues() (values []*flow.Value) {
	for _, p := range slices.Concat(s.parameters, s.holes) {
		values = append(values, p.values...)
	}
	return values
}

func (s *sqlText) term(from, to int) *Filter {
	f := &Filter{Form: Term}
	if from >= to {
		return f
	}
	tokens, start, end := s.tokens[from:to], s.spans[from].Start, s.spans[to-1].End
	f.Text = s.text[start:end]
	for _, p := range slices.Concat(s.parameters, s.holes) {
		if start <= p.at && p.at < end && (p.at == 0 || s.text[p.at-1] != '$') {
			f.Values, f.Loose = append(f.Values, p.values...), f.Loose || len(p.values) > 1
		}
	}
	outer := tokens[:cmp.Or(slices.Index(tokens, "SELECT")+1, len(tokens))]
	f.Equates = equalities.Any(outer) && !inequalities.Any(outer)
	following := append(slices.Clone(tokens[1:]), "")
	for i, token := range tokens {
		name, next := sqltoken.Name(token), following[i]
		if values := s.joined[name]; next == "." && len(values) > 0 && !isNullTest(tokens) {
			f.Values, f.Equates = append(f.Values, values...), true
		}
		if f.Column == "" && name != "" && next != "." && next != "(" && !sqlWords[token] {
			if f.Column = name; i >= 2 && tokens[i-1] == "." {
				f.Table = s.tables[sqltoken.Name(tokens[i-2])]
			}
		}
	}
	return f
}

func isNullTest(tokens []string) bool {
	return slices.Contains(tokens, "NULL") && !slices.Contains(tokens, "NOT")
}

// assigned reads "a = ?, b = ?".
func (s *sqlText) assigned(from, to int) (sets []*Filter) {
	for _, assignment := range s.split(from, to, comma) {
		sets = append(sets, s.term(assignment[0], assignment[1]))
	}
	return sets
}

// inserted reads "table (a, b)", and the values after that.
func (s *sqlText) inserted(from, to int) (sets []*Filter) {
	open := from + slices.Index(s.tokens[from:to], "(")
	if open < from || to+2 >= len(s.tokens) || s.tokens[to] != "VALUES" {
		return nil
	}
	values := s.split(to+2, s.closing(to+1), comma)
	for i, column := range s.split(open+1, to-1, comma) {
		if i < len(values) && column[0] < column[1] {
			set := s.term(values[i][0], values[i][1])
			set.Column, sets = sqltoken.Name(s.tokens[column[0]]), append(sets, set)
		}
	}
	return sets
}
