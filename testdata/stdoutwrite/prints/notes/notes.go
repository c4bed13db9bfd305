package notes

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

type input struct {
	ID string `json:"id"`
}

func Register(s *mcp.Server) {
	mcp.AddTool(s, &mcp.Tool{Name: "get_note"}, get)
	mcp.AddTool(s, &mcp.Tool{Name: "list_notes"}, list)
	mcp.AddTool(s, &mcp.Tool{Name: "sync_notes"}, sync)
}

func get(_ context.Context, _ *mcp.CallToolRequest, in input) (*mcp.CallToolResult, any, error) {
	trace("get")
	show(io.Discard, in)
	return nil, nil, json.NewEncoder(os.Stdout).Encode(in) // want `print: tool "get_note" calls json.Encoder.Encode on stdout`
}

func list(_ context.Context, _ *mcp.CallToolRequest, in input) (*mcp.CallToolResult, any, error) {
	trace("list")
	show(bufio.NewWriter(os.Stdout), in) // want `print: tool "list_notes" calls fmt.Fprint on stdout`
	return nil, nil, nil
}

func sync(ctx context.Context, _ *mcp.CallToolRequest, _ input) (*mcp.CallToolResult, any, error) {
	quiet := exec.CommandContext(ctx, "git", "fetch")
	quiet.Stdout = os.Stderr
	if err := quiet.Run(); err != nil {
		return nil, nil, err
	}
	cmd := exec.CommandContext(ctx, "git", "pull")
	cmd.Stdout = os.Stdout // want `child-process: tool "sync_notes" runs a process that inherits stdout`
	return nil, nil, cmd.Run()
}

func trace(what string) {
	fmt.Printf("called %s\n", what) // want `print: tool "get_note" \(and 1 more\) calls fmt.Printf`
}

func show(w io.Writer, in input) { fmt.Fprint(w, in.ID) }

// Dump is for another program.
func Dump() { fmt.Println("notes") }
