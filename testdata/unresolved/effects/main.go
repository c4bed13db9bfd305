package main

import (
	"context"
	"database/sql"
	"os"
	"os/exec"
	"slices"
	"syscall"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

var (
	db, _ = sql.Open("sqlite", "notes.db")
	pg, _ = sql.Open("pgx", "")
	hits  = map[string]int{}
	seen  = map[string]string{}

	reads = &mcp.ToolAnnotations{ReadOnlyHint: true}
	keeps = &mcp.ToolAnnotations{DestructiveHint: new(false)}
)

type input struct {
	Text  string
	Limit int
}

func add(s *mcp.Server, name string, hints *mcp.ToolAnnotations, work func(input)) {
	mcp.AddTool(s, &mcp.Tool{Name: name, Annotations: hints},
		func(_ context.Context, _ *mcp.CallToolRequest, in input) (*mcp.CallToolResult, any, error) {
			work(in)
			return nil, nil, nil
		})
}

func tidy(input) {
	db.Exec(os.Getenv("TIDY")) // want `effect: tool "a" \(and 1 more\) claims to be read-only, but the effect of sql.DB.Exec cannot be worked out`
}

func remember(in input) { seen[in.Text] = in.Text } // want `effect: tool "k" claims to be read-only`

func render(in input) { exec.Command("render", in.Text).Run() }

func sorted(in input) {
	if slices.Contains([]string{"title", "id"}, in.Text) {
		db.Query("SELECT * FROM notes ORDER BY " + in.Text)
	}
}

func ask(in input) {
	tx, _ := pg.BeginTx(context.Background(), &sql.TxOptions{ReadOnly: true})
	one, _ := tx.Prepare(in.Text)
	one.Query()
	tx.Query("SELECT " + in.Text) // want `effect: tool "n" .*the caller's text is part of it`
}

func main() {
	s := mcp.NewServer(&mcp.Implementation{Name: "notes"}, nil)
	add(s, "a", reads, tidy)
	add(s, "b", keeps, tidy)
	add(s, "c", nil, func(input) { exec.Command("tidy").Run() })

	add(s, "d", reads, func(input) { exec.Command("git", "frobnicate").Run() })      // want `effect: tool "d" .*\(git frobnicate\)`
	add(s, "e", reads, func(in input) { exec.Command("git", "log", in.Text).Run() }) // want `effect: tool "e" .*the caller's text`
	add(s, "f", reads, func(in input) { exec.Command("git", "log", "--", in.Text).Run() })
	add(s, "g", keeps, func(input) { db.Query("SELECT tidy()") })                           // want `effect: tool "g" claims to be not destructive.*\(SELECT tidy\)`
	add(s, "h", reads, func(in input) { db.Query("SELECT * FROM notes WHERE " + in.Text) }) // want `effect: tool "h"`
	add(s, "i", reads, sorted)
	add(s, "j", reads, func(input) { syscall.Chroot("/srv") }) // want `effect: tool "j" .*syscall.Chroot`

	// What can only be a write does not put "not destructive" in doubt.
	add(s, "k", reads, remember)
	add(s, "l", keeps, remember)
	add(s, "counted", reads, func(in input) { hits[in.Text]++ })

	// The settings describe it.
	add(s, "m", reads, render)

	// One statement cannot end a read-only transaction, but several can.
	add(s, "n", reads, ask)

	// A claim that is false is toolhints' to report, and code out of sight is the handler check's.
	add(s, "o", reads, func(input) { exec.Command("tidy").Run(); os.Remove("notes") })
	add(s, "p", reads, func(in input) { queue <- in.Text }) // want `handler: tool "p"`
	s.Run(context.Background(), &mcp.StdioTransport{})
}

var queue = make(chan string)
