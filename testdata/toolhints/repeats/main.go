package main

import (
	"context"
	"crypto/rand"
	"database/sql"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

const tables = `
	CREATE TABLE notes (id TEXT PRIMARY KEY, text TEXT NOT NULL);
	CREATE INDEX by_text ON notes (text);
	CREATE TABLE tags (id TEXT PRIMARY KEY, text VARCHAR(20) UNIQUE);
	CREATE TABLE votes (id TEXT, text TEXT, day TEXT, UNIQUE (day, text));
	CREATE TABLE labels (id TEXT PRIMARY KEY, text TEXT);
	CREATE UNIQUE INDEX one_label ON labels (lower(text));
	CREATE TABLE topics (id TEXT PRIMARY KEY, text TEXT);
	ALTER TABLE topics ADD CONSTRAINT one_topic UNIQUE (text)`

func add(s *mcp.Server, db *sql.DB, table string) {
	mcp.AddTool(s, &mcp.Tool{Name: table, Annotations: &mcp.ToolAnnotations{IdempotentHint: true}},
		func(_ context.Context, _ *mcp.CallToolRequest, in struct{ Text string }) (*mcp.CallToolResult, any, error) {
			_, err := db.Exec("INSERT INTO "+table+"(id, text) VALUES(?, ?)", rand.Text(), in.Text)
			return nil, nil, err
		})
}

func main() {
	db, _ := sql.Open("sqlite", "notes.db")
	db.Exec(tables)
	s := mcp.NewServer(&mcp.Implementation{Name: "notes"}, nil)
	add(s, db, "notes") // want `idempotent-adds: tool "notes"`
	add(s, db, "tags")
	add(s, db, "votes")
	add(s, db, "labels")
	add(s, db, "topics")
	add(s, db, "migrated") // want `idempotent-unproven: tool "migrated"`
	s.Run(context.Background(), &mcp.StdioTransport{})
}
