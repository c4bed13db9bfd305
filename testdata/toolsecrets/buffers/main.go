// Each result goes through a buffer.
package main

import (
	"bufio"
	"bytes"
	"context"
	"crypto/sha256"
	"database/sql"
	"encoding/csv"
	"encoding/json"
	"encoding/xml"
	"fmt"
	"io"
	"os"
	"strings"
	"text/tabwriter"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

type user struct {
	Name         string `json:"name"`
	PasswordHash string `json:"password_hash"` // want `stored: tool "encoded" \(and 3 more\) returns`
}

type member struct {
	Name         string `json:"name"`
	PasswordHash string `json:"-" xml:"-"`
}

var db, _ = sql.Open("pgx", "")

func loadUser() (u user) {
	_ = db.QueryRow("SELECT name, password_hash FROM users").Scan(&u.Name, &u.PasswordHash)
	return u
}

func add(s *mcp.Server, name string, write func(*bytes.Buffer)) {
	mcp.AddTool(s, &mcp.Tool{Name: name}, func(context.Context, *mcp.CallToolRequest, struct{}) (*mcp.CallToolResult, any, error) {
		out := bytes.NewBuffer(nil)
		write(out)
		return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: string(out.Bytes())}}}, nil, nil // want `own: tool "buffered" \(and 1 more\) returns`
	})
}

func main() {
	s := mcp.NewServer(&mcp.Implementation{Name: "buffers"}, nil)
	token := os.Getenv("API_TOKEN")
	add(s, "encoded", func(out *bytes.Buffer) { _ = json.NewEncoder(out).Encode(loadUser()) })
	add(s, "encoded_nicely", func(out *bytes.Buffer) {
		encoder := json.NewEncoder(bufio.NewWriter(out))
		encoder.SetIndent("", "  ")
		_ = encoder.Encode(loadUser())
	})
	add(s, "in_xml", func(out *bytes.Buffer) { _ = xml.NewEncoder(out).Encode(loadUser()) })
	add(s, "indented", func(out *bytes.Buffer) {
		data, _ := json.Marshal(loadUser())
		_ = json.Indent(out, data, "", "  ")
	})
	add(s, "buffered", func(out *bytes.Buffer) {
		w := bufio.NewWriter(out)
		_, _ = w.WriteString(token)
		_ = w.Flush()
	})
	add(s, "copied", func(out *bytes.Buffer) { _, _ = io.Copy(out, strings.NewReader(token)) })
	add(s, "csv", func(out *bytes.Buffer) {
		w := csv.NewWriter(out)
		_ = w.Write([]string{"token", token}) // want `own: tool "csv" returns`
		w.Flush()
	})
	add(s, "table", func(out *bytes.Buffer) {
		w := tabwriter.NewWriter(out, 0, 0, 1, ' ', 0)
		fmt.Fprintf(w, "token\t%s\n", token) // want `own: tool "table" returns`
		_ = w.Flush()
	})

	add(s, "fine_tagged", func(out *bytes.Buffer) { _ = json.NewEncoder(out).Encode(member(loadUser())) })
	add(s, "fine_xml", func(out *bytes.Buffer) { _ = xml.NewEncoder(out).Encode(member(loadUser())) })
	add(s, "fine_name", func(out *bytes.Buffer) { _ = json.NewEncoder(out).Encode(loadUser().Name) })
	add(s, "fine_reset", func(out *bytes.Buffer) {
		out.WriteString(token)
		sum := sha256.Sum256(out.Bytes())
		out.Reset()
		fmt.Fprintf(out, "%x", sum)
	})
	add(s, "fine_other", func(out *bytes.Buffer) {
		var scratch bytes.Buffer
		_ = json.NewEncoder(&scratch).Encode(loadUser())
		fmt.Fprint(out, scratch.Len())
	})
	_ = s.Run(context.Background(), &mcp.StdioTransport{})
}
