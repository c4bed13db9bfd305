// Each result is put together from what Scan has filled in.
package main

import (
	"context"
	"database/sql"
	"encoding/xml"
	"fmt"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

var db, _ = sql.Open("pgx", "")

type integration struct {
	Name        string
	AccessToken string `xml:"-"`
}

func load() (row integration) {
	_ = db.QueryRow("SELECT name, access_token FROM integrations").Scan(&row.Name, &row.AccessToken)
	return row
}

func add(s *mcp.Server, name string, text func() string) {
	mcp.AddTool(s, &mcp.Tool{Name: name}, func(context.Context, *mcp.CallToolRequest, struct{}) (*mcp.CallToolResult, any, error) {
		return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: text()}}}, nil, nil
	})
}

func describeUsers(query string) (lines string) {
	rows, _ := db.Query(query)
	for rows.Next() {
		var name, detail string
		_ = rows.Scan(&name, &detail)
		lines += fmt.Sprintf("%s: %s\n", name, detail) // want `stored: tool "by_column" returns the stored password_hash`
	}
	return lines
}

func main() {
	s := mcp.NewServer(&mcp.Implementation{Name: "scanned"}, nil)
	add(s, "by_field", func() string {
		row := load()
		return fmt.Sprintf("%s: %s", row.Name, row.AccessToken) // want `stored: tool "by_field" returns the stored AccessToken`
	})
	add(s, "by_column", func() string { return describeUsers("SELECT u.name, u.password_hash FROM users u") })

	add(s, "fine_column", func() string { return describeUsers("SELECT name, email FROM users WHERE password_hash IS NULL") })
	add(s, "fine_computed", func() string { return describeUsers("SELECT name, length(password_hash) FROM users") })
	add(s, "fine_presence", func() string {
		row := load()
		return fmt.Sprintf("%s: %t", row.Name, row.AccessToken != "")
	})
	add(s, "fine_tagged", func() string {
		data, _ := xml.Marshal(new(load()))
		return string(data)
	})
	_ = s.Run(context.Background(), &mcp.StdioTransport{})
}
