package data

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/mcplint/mcplint/internal/eval/flow"
)

var always = flow.New(flow.Config{}).Start(func() {}).Cond

func statementsOf(text string, args ...string) []*Statement {
	var items []flow.Item
	for _, arg := range args {
		items = append(items, flow.Item{Value: flow.NewString(arg), When: always})
	}
	return newSQL(bind(flow.Site{Cond: always}, flow.Text{flow.NewString(text)}, items)).statements()
}

// spell gives only the terms that compare a column with an argument.
func spell(f *Filter) string {
	if f.Form == Term && f.Equates && len(f.Values) > 0 {
		return f.Column + "=" + f.Values[0].Text
	}
	var parts []string
	for _, part := range f.Parts {
		if text := spell(part); text != "" || f.Form == Any {
			parts = append(parts, text)
		}
	}
	if f.Form == Any {
		return "(" + strings.Join(parts, "|") + ")"
	}
	return strings.Join(parts, "&")
}

func TestFilters(t *testing.T) {
	for text, want := range map[string]string{
		`SELECT * FROM notes WHERE org = $1 AND id = $2`:                                   "notes org=a&id=b",
		`SELECT * FROM notes WHERE org = $1 AND title LIKE $2 OR body LIKE $2`:             "notes (org=a|)",
		`SELECT * FROM notes WHERE org = $1 AND (id = $2 OR slug = $2)`:                    "notes org=a&(id=b|slug=b)",
		`select * from app.notes n join orgs o on o.id = n.org and o.owner = $1`:           "notes owner=a",
		`SELECT * FROM notes n LEFT JOIN shares s ON s.note = n.id AND s.user_id = $1`:     "notes ",
		`SELECT EXISTS (SELECT 1 FROM members WHERE user_id = $1)`:                         "members user_id=a",
		`UPDATE notes SET org = $1 WHERE id = $2`:                                          "notes id=b",
		`DELETE FROM notes WHERE org <> $1`:                                                "notes ",
		`SELECT id FROM notes WHERE org = $1 UNION SELECT id FROM notes WHERE author = $2`: "notes (org=a|author=b)",
	} {
		statements := statementsOf(text, "a", "b")
		if len(statements) != 1 {
			t.Errorf("%s: got %d statements", text, len(statements))
		} else if got := statements[0].Table + " " + spell(statements[0].Filter); got != want {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}

// Any constant of a program may be taken for SQL.
func TestBrokenTextGivesOnlyItsOwnTables(t *testing.T) {
	tokens := strings.Fields("SELECT FROM WHERE JOIN LEFT ON AND OR ( ) ( ) , ; . = ? notes AS SET UPDATE INSERT INTO VALUES EXISTS UNION WITH CASE END CREATE TABLE ALTER ADD REFERENCES POLICY")
	random := rand.New(rand.NewPCG(1, 2))
	for range 30_000 {
		text := make([]string, 1+random.IntN(12))
		for i := range text {
			text[i] = tokens[random.IntN(len(tokens))]
		}
		joined := strings.Join(text, " ")
		for _, s := range statementsOf(joined, "a") {
			if !strings.Contains(strings.ToLower(joined), s.Table) {
				t.Fatalf("%s: got the table %q", joined, s.Table)
			}
		}
		s := newSQL(bind(flow.Site{}, flow.Text{flow.NewString(joined)}, nil))
		for _, statement := range s.split(0, len(s.tokens), semicolon) {
			Schema{}.define(s, statement[0], statement[1])
		}
	}
}
