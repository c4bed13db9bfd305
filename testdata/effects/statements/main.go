// SQL that is put together: by a dialect, a template or a format, and around quoted text of the caller's.
package main

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"strings"
	"text/template"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
)

func add(s *server.MCPServer, name string, work func(context.Context, string) error) {
	s.AddTool(mcp.NewTool(name), func(ctx context.Context, request mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		return mcp.NewToolResultText("done"), work(ctx, request.GetString("arg", ""))
	})
}

var mysql, postgres *sql.DB

func doubled(mark, text string) string {
	return mark + strings.ReplaceAll(text, mark, mark+mark) + mark
}

func checked(name string) (string, error) {
	if strings.ContainsAny(name, "`;") {
		return "`" + name + "`", errors.New("not a name")
	}
	return "`" + name + "`", nil
}

func on(db *sql.DB, format, mark string) func(context.Context, string) error {
	return func(ctx context.Context, arg string) error {
		_, err := db.ExecContext(ctx, fmt.Sprintf(format, doubled(mark, arg)))
		return err
	}
}

func refuses(ctx context.Context, arg string) error {
	name, err := checked(arg)
	if err != nil {
		return err
	}
	_, err = mysql.ExecContext(ctx, "SHOW INDEX FROM "+name)
	return err
}

func goesOn(ctx context.Context, arg string) error {
	name, _ := checked(arg)
	_, err := mysql.ExecContext(ctx, "SHOW INDEX FROM "+name)
	return err
}

func wrongMark(ctx context.Context, arg string) error {
	_, err := postgres.ExecContext(ctx, `SELECT * FROM "`+strings.ReplaceAll(arg, "'", "''")+`"`)
	return err
}

func undone(ctx context.Context, arg string) error {
	safe := strings.ReplaceAll(arg, `"`, `""`)
	_, err := postgres.ExecContext(ctx, `SELECT * FROM "`+strings.ReplaceAll(safe, "~", `"`)+`"`)
	return err
}

type dialect interface {
	call(routine string, args ...string) string
}

type procedures struct{}
type functions struct{}

func (procedures) call(routine string, args ...string) string { return "CALL " + routine + list(args) }
func (functions) call(routine string, args ...string) string {
	return "SELECT " + strings.ToLower(routine) + list(args)
}

func list(args []string) string {
	quoted := make([]string, len(args))
	for i, arg := range args {
		quoted[i] = doubled("'", arg)
	}
	return "(" + strings.Join(quoted, ", ") + ")"
}

func calls(d dialect, routine, option string) func(context.Context, string) error {
	return func(ctx context.Context, arg string) error {
		_, err := postgres.ExecContext(ctx, d.call(routine, option, arg))
		return err
	}
}

func rendered(text string) func(context.Context, string) error {
	parsed := template.Must(template.New("").Parse(text))
	return func(ctx context.Context, arg string) error {
		var query strings.Builder
		if err := parsed.Execute(&query, map[string]string{"Table": "notes"}); err != nil {
			return err
		}
		_, err := postgres.ExecContext(ctx, query.String(), arg)
		return err
	}
}

func main() {
	mysql, _ = sql.Open("mysql", os.Getenv("MYSQL"))
	postgres, _ = sql.Open("postgres", os.Getenv("POSTGRES"))
	s := server.NewMCPServer("statements", "1")

	add(s, "a1", on(postgres, "SELECT * FROM %s", `"`))                      // want `: read$`
	add(s, "a2", on(postgres, "SELECT * FROM notes WHERE title = %s", "'"))  // want `: read$`
	add(s, "a3", on(postgres, "SELECT * FROM notes WHERE title = E%s", "'")) // want `: read, unknown$`
	add(s, "a4", on(postgres, "SELECT %s(1)", `"`))                          // want `: read, unknown$`
	add(s, "a5", on(postgres, "SELECT 1 -- %s", "'"))                        // want `: read, unknown$`
	add(s, "a6", on(mysql, "DROP TABLE %s", "`"))                            // want `: delete$`
	add(s, "a7", on(mysql, "SELECT * FROM notes WHERE title = %s", "'"))     // want `: read, unknown$`
	add(s, "a8", refuses)                                                    // want `: read$`
	add(s, "a9", goesOn)                                                     // want `: read, unknown$`
	add(s, "b1", wrongMark)                                                  // want `: read, unknown$`
	add(s, "b2", undone)                                                     // want `: read, unknown$`

	var d dialect = procedures{}
	if os.Getenv("DIALECT") != "" {
		d = functions{}
	}
	add(s, "c1", calls(d, "DOLT_BRANCH", "-c")) // want `: read, write$`
	add(s, "c2", calls(d, "DOLT_BRANCH", "-d")) // want `: read, delete$`
	add(s, "c3", calls(d, "TIDY", "-d"))        // want `: unknown$`

	add(s, "d1", rendered("SELECT * FROM {{.Table}} WHERE id = $1")) // want `: read$`
	add(s, "d2", rendered("DELETE FROM {{.Table}} WHERE id = $1"))   // want `: delete$`

	_ = server.ServeStdio(s)
}
