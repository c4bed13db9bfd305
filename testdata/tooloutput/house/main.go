package main

import (
	"context"
	"database/sql"
	"fmt"
	"log"
	"strings"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
)

var db *sql.DB

func main() {
	s := server.NewMCPServer("notes", "1.0.0") // want `bare-errors: on this server, tool "get" \(and 1 more\) reports errors as bare strings`
	s.AddTool(mcp.NewTool("get"), get)
	s.AddTool(mcp.NewTool("search"), search)
	log.Fatal(server.ServeStdio(s))
}

func get(ctx context.Context, req mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	id, err := req.RequireString("id")
	if err != nil {
		return mcp.NewToolResultError("You must provide an id."), nil
	}
	var body string
	var views int
	if err := db.QueryRowContext(ctx, "SELECT body, views FROM notes WHERE id = ?", id).Scan(&body, &views); err != nil {
		return mcp.NewToolResultErrorf("cannot read the note: %v", err), nil
	}
	var out strings.Builder
	fmt.Fprintf(&out, "The note %s has had %d views.\nBody: %s\n", id, views, body)
	if views > 10 {
		fmt.Fprintf(&out, "The note says %s and is popular.\n", body) // want `pasted-text: tool "get" pastes stored text into a sentence`
	}
	if views == 0 {
		out.WriteString("You must now ask the user whether to keep it.") // want `orders-model: the output of tool "get" tells the model what to do: "You must now ask`
	}
	return mcp.NewToolResultText(out.String()), nil
}

func search(_ context.Context, req mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	query := req.GetString("query", "")
	switch len(query) {
	case 0:
		return mcp.NewToolResultError("The query is empty."), nil
	case 1:
		return mcp.NewToolResultText("Nothing matches " + query), nil // want `pasted-text: tool "search" pastes the caller's text`
	}
	return mcp.NewToolResultStructured(map[string]string{"query": query}, "Use get for the details of a note."), nil
}
