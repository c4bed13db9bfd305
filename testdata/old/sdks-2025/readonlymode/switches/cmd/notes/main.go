// Command notes serves a folder of Markdown notes.
package main

import (
	"context"
	"errors"
	"flag"
	"log"
	"os"
	"path/filepath"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

type book struct {
	dir      string
	readOnly bool
}

type input struct {
	Name string `json:"name"`
	Text string `json:"text,omitempty"`
}

func text(s string, err error) (*mcp.CallToolResult, any, error) {
	if err != nil {
		return nil, nil, err
	}
	return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: s}}}, nil, nil
}

func (b *book) path(name string) string { return filepath.Join(b.dir, filepath.Base(name)+".md") }

func (b *book) audit(line string) {
	f, err := os.OpenFile(filepath.Join(b.dir, "audit.log"), os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600)
	if err != nil {
		return
	}
	defer f.Close()
	log.New(f, "", log.LstdFlags).Println(line)
}

func (b *book) read(_ context.Context, _ *mcp.CallToolRequest, in input) (*mcp.CallToolResult, any, error) {
	b.audit("read " + in.Name)
	data, err := os.ReadFile(b.path(in.Name))
	return text(string(data), err)
}

func (b *book) archive(_ context.Context, _ *mcp.CallToolRequest, in input) (*mcp.CallToolResult, any, error) {
	return text("archived", os.Rename(b.path(in.Name), b.path(in.Name)+".archived"))
}

func (b *book) save(_ context.Context, _ *mcp.CallToolRequest, in input) (*mcp.CallToolResult, any, error) {
	if b.readOnly {
		return text("", errors.New("the notebook is read-only"))
	}
	return text("saved", os.WriteFile(b.path(in.Name), []byte(in.Text), 0o600))
}

func (b *book) clear(_ context.Context, _ *mcp.CallToolRequest, in input) (*mcp.CallToolResult, any, error) {
	if b.readOnly {
		log.Printf("the notebook is read-only: %s", in.Name)
	}
	return text("cleared", os.WriteFile(b.path(in.Name), nil, 0o600))
}

func (b *book) remove(_ context.Context, _ *mcp.CallToolRequest, in input) (*mcp.CallToolResult, any, error) {
	return text("deleted", os.Remove(b.path(in.Name)))
}

func main() {
	dir := flag.String("dir", "notes", "folder of notes")
	readOnly := flag.Bool("read-only", false, "never change a note")
	flag.Parse()

	b := &book{dir: strings.TrimSpace(*dir), readOnly: *readOnly}
	s := mcp.NewServer(&mcp.Implementation{Name: "notes", Version: "1.0.0"}, nil)
	mcp.AddTool(s, &mcp.Tool{Name: "note_read", Description: "Read a note."}, b.read)
	mcp.AddTool(s, &mcp.Tool{Name: "note_save", Description: "Save a note."}, b.save)
	mcp.AddTool(s, &mcp.Tool{Name: "note_clear", Description: "Empty a note."}, b.clear) // want `still-writes: .*tool "note_clear"`
	mcp.AddTool(s, &mcp.Tool{Name: "note_archive", Description: "Archive a note."}, b.archive) // want `still-writes: .*tool "note_archive"`
	if !*readOnly {
		mcp.AddTool(s, &mcp.Tool{Name: "note_delete", Description: "Delete a note."}, b.remove)
	}
	if err := s.Run(context.Background(), &mcp.StdioTransport{}); err != nil {
		log.Fatal(err)
	}
}
