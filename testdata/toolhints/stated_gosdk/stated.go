package stated

import (
	"context"
	"database/sql"
	"os"
	"os/exec"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

func handle(work func(string) error) sdk.ToolHandlerFor[struct{ Arg string }, any] {
	return func(_ context.Context, _ *sdk.CallToolRequest, in struct{ Arg string }) (*sdk.CallToolResult, any, error) {
		return nil, nil, work(in.Arg)
	}
}

func Register(s *sdk.Server, db *sql.DB) {
	run := func(statement string) sdk.ToolHandlerFor[struct{ Arg string }, any] {
		return handle(func(arg string) error { return db.QueryRow(statement, arg).Err() })
	}
	sdk.AddTool(s, &sdk.Tool{Name: "show"}, run("SELECT 1"))                      // want `no-hints: tool "show" states no hints, but only reads`
	sdk.AddTool(s, &sdk.Tool{Name: "jot"}, run("INSERT INTO notes VALUES(?)"))    // want `no-hints: tool "jot" .*can write`
	sdk.AddTool(s, &sdk.Tool{Name: "retitle"}, run("UPDATE notes SET title = ?")) // want `no-hints: tool "retitle" .*can write`
	sdk.AddTool(s, &sdk.Tool{                                                     // want `no-hints: tool "forget" .*can delete`
		Name: "forget",
		Annotations: &sdk.ToolAnnotations{
			Title: "Forget",
		},
	}, handle(os.Remove))

	// What these do is not clear.
	sdk.AddTool(s, &sdk.Tool{Name: "shell"}, handle(func(arg string) error { return exec.Command(arg).Run() }))
	queue := make(chan string)
	sdk.AddTool(s, &sdk.Tool{Name: "send_later"}, handle(func(arg string) error { queue <- arg; return nil }))

	sdk.AddTool(s, &sdk.Tool{Name: "erase", Annotations: &sdk.ToolAnnotations{DestructiveHint: new(true)}}, handle(os.Remove))
	sdk.AddTool(s, &sdk.Tool{Name: "wipe", Annotations: &sdk.ToolAnnotations{ReadOnlyHint: false}}, handle(os.RemoveAll)) // want `unstated-destructive: tool "wipe" .*unlike tool "erase"`

	// One literal builds both, so neither gets a fix.
	add := func(name string, handler sdk.ToolHandlerFor[struct{ Arg string }, any]) {
		sdk.AddTool(s, &sdk.Tool{Name: name}, handler)
	}
	add("count", run("SELECT count(*) FROM notes")) // want `no-hints: tool "count"`
	add("empty", run("DELETE FROM notes"))          // want `no-hints: tool "empty"`
}
