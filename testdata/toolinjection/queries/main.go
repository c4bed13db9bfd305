// Arguments in SQL, and in queries that only their text gives away.
package main

import (
	"bytes"
	"context"
	"database/sql"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"text/template"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

type input struct {
	Text  string            `json:"text"`
	Query string            `json:"query"`
	Names []string          `json:"names"`
	Where map[string]string `json:"where"`
	Limit int               `json:"limit"`
}

func add(s *mcp.Server, name string, work func(input)) {
	mcp.AddTool(s, &mcp.Tool{Name: name}, func(_ context.Context, _ *mcp.CallToolRequest, in input) (*mcp.CallToolResult, any, error) {
		work(in)
		return nil, nil, nil
	})
}

var (
	anchored   = regexp.MustCompile(`^[a-z_]+$`)
	unanchored = regexp.MustCompile(`^(dev|prod)`)
	macro      = regexp.MustCompile(`\$__now\((\w+)\)`)
	columns    = map[string]string{"age": "created", "name": "title"}
)

func isWord(text string) bool {
	for _, r := range text {
		if (r < 'a' || r > 'z') && r != '_' {
			return false
		}
	}
	return true
}

func addSQL(s *mcp.Server, db *sql.DB) {
	add(s, "sum", func(in input) {
		db.Query("SELECT body FROM notes WHERE title = '" + in.Text + "'") // want `query: tool "sum" puts argument "text" into SQL for sql.DB.Query`
	})
	add(s, "builder", func(in input) {
		var query strings.Builder
		query.WriteString("SELECT body FROM notes WHERE true")
		for column := range in.Where {
			fmt.Fprintf(&query, " AND %s = ?", column) // want `query: tool "builder" puts argument "where \(a key\)"`
		}
		db.Query(query.String())
	})
	add(s, "list", func(in input) {
		var quoted []string
		for _, name := range in.Names {
			if !unanchored.MatchString(name) {
				return
			}
			quoted = append(quoted, "'"+name+"'") // want `query: tool "list" .*passes the checks`
		}
		db.Query("SELECT body FROM notes WHERE stage IN (" + strings.Join(quoted, ", ") + ")")
	})
	add(s, "dropped", func(in input) {
		isWord(in.Text)
		db.Query("SELECT body FROM notes ORDER BY " + in.Text) // want `query: tool "dropped"`
	})
	add(s, "other_variable", func(in input) {
		if isWord(in.Query) {
			db.Query("SELECT title FROM notes ORDER BY " + in.Text) // want `query: tool "other_variable"`
		}
	})

	add(s, "placeholder", func(in input) { db.Query("SELECT body FROM notes WHERE title = ?", in.Text) })
	add(s, "number", func(in input) { db.Query(fmt.Sprintf("SELECT body FROM notes LIMIT %d", in.Limit)) })
	add(s, "whole", func(in input) { db.Query(in.Query) })
	add(s, "doubled", func(in input) {
		db.Query("SELECT body FROM notes WHERE title = '" + strings.ReplaceAll(in.Text, "'", "''") + "'")
	})
	add(s, "tested", func(in input) {
		if anchored.MatchString(in.Text) || isWord(in.Text) || slices.Contains([]string{"a b"}, in.Text) {
			db.Query("SELECT body FROM notes ORDER BY " + in.Text)
		}
	})
	add(s, "chosen", func(in input) { db.Query("SELECT body FROM notes ORDER BY " + columns[in.Text]) })
	add(s, "parsed", func(in input) {
		if _, err := strconv.Atoi(in.Text); err == nil {
			db.Query("SELECT body FROM notes WHERE id = " + in.Text)
		}
	})
	add(s, "tested_list", func(in input) {
		for _, name := range in.Names {
			if !anchored.MatchString(name) {
				return
			}
		}
		db.Query("SELECT " + strings.Join(in.Names, ", ") + " FROM notes")
	})
}

func doubled(text string) string {
	return strings.ReplaceAll(text, "'", "''") // want `query: tool "backslash" \(and 1 more\)`
}

func addMySQL(s *mcp.Server, db *sql.DB) {
	add(s, "backslash", func(in input) { db.Query("SELECT body FROM notes WHERE title = '" + doubled(in.Text) + "'") })
	add(s, "backslash_too", func(in input) { db.Exec("DELETE FROM notes WHERE title = '" + doubled(in.Text) + "'") })
}

func post(statement string, variables map[string]string) {
	statement = macro.ReplaceAllStringFunc(statement, func(match string) string { return "now()" })
	for name, value := range variables {
		statement = strings.ReplaceAll(statement, "$"+name, value)
	}
	if !regexp.MustCompile(`LIMIT \d+`).MatchString(statement) {
		statement = fmt.Sprintf("%s LIMIT %d", strings.TrimSpace(statement), 100)
	}
	body, err := json.Marshal(map[string]any{"queries": []map[string]any{{"sql": statement}}})
	if err == nil {
		http.Post(os.Getenv("API_URL"), "application/json", bytes.NewReader(body))
	}
}

var search = template.Must(template.New("").Parse(`{"size": {{.Limit}}{{if .Text}}, "term": "{{.Text}}"{{end}}}`)) // want `query: tool "template" .* into JSON`

func addRemote(s *mcp.Server) {
	add(s, "over_http", func(in input) {
		statement := "SELECT name FROM tables WHERE NOT hidden"
		if in.Text != "" {
			statement += fmt.Sprintf(" AND owner = '%s'", in.Text) // want `query: tool "over_http" .* into SQL for http.Post`
		}
		if len(in.Text) < 100 {
			post(statement+" LIMIT 5", nil)
		}
	})
	add(s, "promql", func(in input) {
		http.Get(os.Getenv("API_URL") + "/query?" + url.Values{"query": {`up{job="` + in.Text + `"}`}}.Encode()) // want `query: tool "promql" .*PromQL`
	})
	add(s, "template", func(in input) {
		var body bytes.Buffer
		if search.Execute(&body, in) == nil {
			http.Post(os.Getenv("API_URL"), "application/json", &body)
		}
	})
	add(s, "template_quoted", func(in input) {
		var body bytes.Buffer
		template.Must(template.New("").Parse(`{"term": {{printf "%q" .Text}}}`)).Execute(&body, in)
		http.Post(os.Getenv("API_URL"), "application/json", &body)
	})
	add(s, "promql_quoted", func(in input) {
		http.Get(os.Getenv("API_URL") + "/query?" + url.Values{"query": {fmt.Sprintf("up{job=%q}", in.Text)}}.Encode())
	})
}

func main() {
	postgres, _ := sql.Open("pgx", "")
	mysql, _ := sql.Open("mysql", "")
	s := mcp.NewServer(&mcp.Implementation{Name: "notes"}, nil)
	addSQL(s, postgres)
	addMySQL(s, mysql)
	addRemote(s)
	s.Run(context.Background(), &mcp.StdioTransport{})
}
