package data

import (
	"fmt"
	"slices"
	"testing"
)

func TestPlaceholders(t *testing.T) {
	for query, want := range map[string][]string{
		"SELECT a FROM t WHERE id = ? AND owner = ? LIMIT ?":                        {"0 id = ?", "1 owner = ?", "2 "},
		"SELECT 1 FROM t WHERE a=? UNION ALL SELECT 2 FROM u WHERE b=? ORDER BY 1":  {"0 a=?", "1 b=?"},
		"UPDATE t SET by = $2 WHERE t.owner = $1::uuid RETURNING id":                {"1 ", "0 t.owner = $1::uuid"},
		"INSERT INTO t (a) VALUES (?) ON CONFLICT (a) DO UPDATE SET b = ?":          {"0 ", "1 "},
		"DELETE FROM t WHERE id IN (SELECT id FROM s WHERE u = :user) OR o = :user": {"0 u = :user", "0 o = :user"},
		"SELECT a FROM t WHERE (? = ANY(members) OR owner IN (?, lower(?)))":        {"0 ? = ANY(members)", "1 owner IN (?, lower(?))", "2 owner IN (?, lower(?))"},
		"SELECT a FROM t LEFT JOIN s ON s.t = t.id AND s.u = @p1 WHERE x":           {"0 s.u = @p1"},
		"SELECT '?', \"?\" FROM t -- why?\nWHERE /* ? */ a = ?;":                    {"0 a = ?"},
		"SELECT (SELECT 1 FROM u WHERE x), a = ? FROM t":                            {"0 "},
		"owner_id = ? and archived":                                                 {"0 owner_id = ?"},
		"WHERE ((? ":                                                                {"0 "},
	} {
		var got []string
		for _, p := range placeholders(query) {
			got = append(got, fmt.Sprintf("%d %s", p.index, query[p.start:p.end]))
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s:\ngot  %q\nwant %q", query, got, want)
		}
	}
}
