package effect

import (
	"iter"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/flow"
	"github.com/mcplint/mcplint/internal/sqltoken"
	"github.com/mcplint/mcplint/internal/summary"
	"github.com/mcplint/mcplint/internal/words"
)

// A Statement is one SQL statement.
type Statement struct {
	Text  string // all the SQL that it is part of, with a [flow.Hole] for what is not known
	Verb  string // in upper case; empty if it is not known
	Table string // in lower case; empty if it is not known
	Kind  Kind   // zero for one that only steers the session, as BEGIN does
	// Adds says that it is an INSERT with no provision for a row that exists.
	Adds bool
	// Columns are those that an INSERT lists or an UPDATE sets, in lower case.
	Columns []string
	// Defines says that it creates Table. Unique holds the words of each key or unique index that it gives Table.
	Defines bool
	Unique  []string
	// Purpose is set if it makes a temporary table, or a table unless there is one.
	Purpose Purpose
}

// sqlVerbs tells what a statement does by its first word.
var sqlVerbs = words.Index(map[Kind]string{
	0:      "BEGIN START COMMIT END ROLLBACK SAVEPOINT RELEASE SET RESET USE LOCK UNLOCK LISTEN UNLISTEN DEALLOCATE DISCARD CLOSE ANALYZE",
	Read:   "SELECT SHOW DESCRIBE DESC EXPLAIN VALUES TABLE FETCH PRAGMA EXISTS",
	Write:  "INSERT UPDATE UPSERT REPLACE MERGE CREATE ALTER GRANT REVOKE RENAME COMMENT REFRESH REINDEX VACUUM OPTIMIZE LOAD KILL",
	Delete: "DELETE DROP TRUNCATE",
})

// ParseSQL reads the verbs of the statements in a text, whatever its dialect.
// A statement with a data-changing WITH clause gives one Statement for each change.
func ParseSQL(text string) []Statement {
	var statements []Statement
	tokens, _ := sqltoken.Split(text)
	for len(tokens) > 0 {
		end := slices.Index(tokens, ";")
		// The semicolons in the body of a trigger or routine end nothing.
		if end < 0 || tokens[0] == "CREATE" && slices.Contains(tokens[:end], "BEGIN") {
			end = len(tokens)
			if last := slices.Index(tokens, "END"); last >= 0 && slices.Contains(tokens[:last], ";") {
				end = last
			}
		}
		statements = append(statements, parseStatement(tokens[:end])...)
		tokens = tokens[min(end+1, len(tokens)):]
	}
	for i := range statements {
		statements[i].Text = text
	}
	return statements
}

// StatementsIn yields the statements on a table that are written in a package.
func StatementsIn(p *summary.Package, table string) iter.Seq[Statement] {
	return func(yield func(Statement) bool) {
		for _, fn := range p.Funcs {
			for _, c := range fn.Consts {
				if c.Kind != summary.ConstString || !strings.Contains(strings.ToLower(c.Text), table) {
					continue
				}
				for _, s := range ParseSQL(c.Text) {
					if s.Table == table && !yield(s) {
						return
					}
				}
			}
		}
	}
}

func parseStatement(tokens []string) []Statement {
	for len(tokens) > 0 && tokens[0] == "(" {
		tokens = tokens[1:]
	}
	switch {
	case len(tokens) == 0:
		return nil
	case tokens[0] == "WITH":
		return parseWith(tokens)
	case tokens[0] == "EXPLAIN" && slices.Contains(tokens, "ANALYZE"):
		// It runs the statement that it explains.
		if i := slices.IndexFunc(tokens, func(t string) bool { return isQueryVerb(t) || t == "WITH" || t == flow.Hole }); i >= 0 {
			return parseStatement(tokens[i:])
		}
	}
	return []Statement{parseSimple(tokens)}
}

func isQueryVerb(token string) bool {
	return token == "SELECT" || token == "INSERT" || token == "UPDATE" || token == "DELETE" || token == "MERGE" || token == "REPLACE"
}

// parseWith finds the statements of a WITH: each follows "AS (" or, for the main one, ")".
func parseWith(tokens []string) []Statement {
	var statements []Statement
	depth, start := 0, 0
	for i, token := range tokens {
		switch {
		case token == "(":
			if depth++; depth == 1 && (tokens[i-1] == "AS" || tokens[i-1] == "MATERIALIZED") {
				start = i + 1
			}
		case token == ")":
			if depth--; depth == 0 && start > 0 {
				if start < i && isQueryVerb(tokens[start]) {
					statements = append(statements, parseSimple(tokens[start:i]))
				}
				start = 0
			}
		case depth == 0 && isQueryVerb(token):
			return append(statements, parseSimple(tokens[i:]))
		}
	}
	return append(statements, Statement{Kind: Unknown})
}

func parseSimple(tokens []string) Statement {
	kind, known := sqlVerbs[tokens[0]]
	s := Statement{Verb: tokens[0], Kind: kind}
	has := func(sequence ...string) bool { return indexOf(tokens, sequence...) >= 0 }
	switch s.Verb {
	case "SELECT":
		s.Table = nameAfter(tokens, "FROM")
		if has("INTO") || slices.ContainsFunc(tokens, func(t string) bool { return changingFunctions[strings.ToLower(t)] }) {
			s.Kind |= Unknown // INTO may name a table, a file or a variable
		}
	case "INSERT", "REPLACE", "UPSERT":
		s.Table, s.Columns = nameAfter(tokens, "INTO"), listedColumns(tokens)
		s.Adds = s.Verb == "INSERT" && len(tokens) > 1 && tokens[1] == "INTO" && tokens[len(tokens)-1] != flow.Hole &&
			!has("ON", "CONFLICT") && !has("ON", "DUPLICATE") && !has("NOT", "EXISTS") && !has("WHERE")
	case "UPDATE":
		s.Table, s.Columns = nameAfter(tokens, "UPDATE"), assignedColumns(tokens)
	case "DELETE":
		s.Table = nameAfter(tokens, "FROM")
	case "MERGE":
		if s.Table = nameAfter(tokens, "INTO"); has("THEN", "DELETE") {
			s.Kind = Delete
		}
	case "TRUNCATE", "DROP":
		s.Table = nameAfter(tokens, s.Verb)
	case "ALTER":
		if s.Table, s.Unique = nameAfter(tokens, "ALTER"), uniqueColumns(tokens); has("DROP", "COLUMN") || has("DROP", "PARTITION") || has("DELETE", "WHERE") {
			s.Kind = Delete
		}
	case "CREATE":
		s.Table, s.Defines, s.Unique = nameAfter(tokens, "CREATE"), has("TABLE"), uniqueColumns(tokens)
		if has("INDEX") && !s.Defines {
			s.Table = nameAfter(tokens, "ON")
		}
		if has("CREATE", "TEMP") || has("CREATE", "TEMPORARY") {
			s.Purpose = Temporary
		} else if has("IF", "NOT", "EXISTS") && s.Table != "" {
			s.Purpose = Setup
		}
	case "COPY":
		if s.Table, s.Kind = nameAfter(tokens, "COPY"), Write; has("TO") {
			s.Kind = Read
		}
	default:
		if !known {
			s = Statement{Kind: Unknown}
		}
	}
	return s
}

// changingFunctions change something even in a SELECT.
var changingFunctions = words.SetOf("nextval setval pg_terminate_backend pg_cancel_backend pg_reload_conf lo_unlink")

func indexOf(tokens []string, sequence ...string) int {
	for i := 0; i+len(sequence) <= len(tokens); i++ {
		if slices.Equal(tokens[i:i+len(sequence)], sequence) {
			return i
		}
	}
	return -1
}

// fillers may stand between a keyword and the name of a table.
var fillers = words.SetOf("table index view unique virtual temp temporary only if not exists or ignore replace")

// nameAfter returns the name that follows a keyword, without its schema.
func nameAfter(tokens []string, keyword string) string {
	i := slices.Index(tokens, keyword) + 1
	if i == 0 {
		return ""
	}
	for i < len(tokens) && fillers[strings.ToLower(tokens[i])] {
		i++
	}
	for i+2 < len(tokens) && tokens[i+1] == "." {
		i += 2
	}
	if i >= len(tokens) {
		return ""
	}
	return sqltoken.Name(tokens[i])
}

// listedColumns returns the names in the brackets before VALUES.
func listedColumns(tokens []string) []string {
	if open, values := slices.Index(tokens, "("), slices.Index(tokens, "VALUES"); open >= 0 && open < values {
		return namesIn(tokens[open:values])
	}
	return nil
}

func namesIn(tokens []string) []string {
	var names []string
	for _, token := range tokens {
		if name := sqltoken.Name(token); name != "" {
			names = append(names, name)
		}
	}
	return names
}

// uniqueColumns returns the columns that PRIMARY or UNIQUE applies to, with some keywords among them.
func uniqueColumns(tokens []string) []string {
	var columns []string
	for i, token := range tokens {
		if token != "PRIMARY" && token != "UNIQUE" {
			continue
		}
		// It stands in the definition of a column, or before a list of them.
		ends := func(token string) bool { return token == "," || token == "ADD" || token == "COLUMN" }
		first, last := sqltoken.Extend(tokens, i, -1, ends), sqltoken.Extend(tokens, i, +1, ends)
		columns = slices.Concat(columns, namesIn(tokens[first:first+1]), namesIn(tokens[i:last+1]))
	}
	return columns
}

// assignedColumns returns the names that are assigned to between SET and WHERE.
// One that is not known is empty.
func assignedColumns(tokens []string) []string {
	var columns []string
	for i := slices.Index(tokens, "SET") + 1; i > 0 && i < len(tokens) && tokens[i] != "WHERE"; i++ {
		if tokens[i-1] == "SET" || tokens[i-1] == "," && (tokens[i] == flow.Hole || i+1 < len(tokens) && tokens[i+1] == "=") {
			columns = append(columns, sqltoken.Name(tokens[i]))
		}
	}
	return columns
}
