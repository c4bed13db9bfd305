// Each argument gets to its sink through a buffer.
package main

import (
	"bytes"
	"context"
	"database/sql"
	"encoding/json"
	"fmt"
	"net/http"
	"os/exec"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

type input struct {
	ID string `json:"id"`
}

var db, _ = sql.Open("pgx", "")

func add(s *mcp.Server, name string, use func(id string)) {
	mcp.AddTool(s, &mcp.Tool{Name: name}, func(_ context.Context, _ *mcp.CallToolRequest, in input) (*mcp.CallToolResult, any, error) {
		use(in.ID)
		return nil, nil, nil
	})
}

func post(body map[string]any) {
	var encoded bytes.Buffer
	_ = json.NewEncoder(&encoded).Encode(body)
	_, _ = http.Post("https://example.com/graphql", "application/json", &encoded)
}

func main() {
	s := mcp.NewServer(&mcp.Implementation{Name: "buffers"}, nil)
	add(s, "list", func(id string) {
		var script bytes.Buffer
		fmt.Fprintf(&script, "ls %s", id) // want `shell: tool "list"`
		_ = exec.Command("sh", "-c", string(script.Bytes())).Run()
	})
	add(s, "find", func(id string) {
		query := bytes.NewBufferString("SELECT 1 FROM notes WHERE id = '")
		query.WriteString(id + "'") // want `query: tool "find"`
		_, _ = db.Query(query.String())
	})
	add(s, "user", func(id string) {
		post(map[string]any{"query": fmt.Sprintf(`query { user(id: "%s") { name } }`, id)}) // want `query: tool "user"`
	})

	add(s, "fine_variables", func(id string) {
		post(map[string]any{"query": `query($id: ID!) { user(id: $id) { name } }`, "variables": map[string]string{"id": id}})
	})
	add(s, "fine_reset", func(id string) {
		query := bytes.NewBufferString(id)
		query.Reset()
		query.WriteString("SELECT 1 FROM notes WHERE id = $1")
		_, _ = db.Query(query.String(), id)
	})
	_ = s.Run(context.Background(), &mcp.StdioTransport{})
}
