// Package shelf holds docshelf's tools.
package shelf

import (
	"context"
	"crypto/sha256"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

type Shelf struct {
	Root, CacheDir, AuditLog string
}

func Register(s *mcp.Server, sh *Shelf) {
	mcp.AddTool(s, &mcp.Tool{Name: "doc_read", Description: "Read a document."}, sh.read)
	mcp.AddTool(s, &mcp.Tool{Name: "doc_outline", Description: "List a document's headings."}, sh.outline)
	mcp.AddTool(s, &mcp.Tool{Name: "doc_lint", Description: "Find trailing white space in a document."}, sh.lint) // want `still-writes: .*tool "doc_lint"`
	mcp.AddTool(s, &mcp.Tool{Name: "doc_write", Description: "Create or replace a document."}, sh.write)
	mcp.AddTool(s, &mcp.Tool{Name: "doc_move", Description: "Move or rename a document."}, sh.move) // want `still-writes: .*tool "doc_move"`
	mcp.AddTool(s, &mcp.Tool{Name: "doc_delete", Description: "Delete a document."}, sh.remove)
}

type docInput struct {
	Path string `json:"path" jsonschema:"path below the shelf's root"`
}

func text(s string) *mcp.CallToolResult {
	return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: s}}}
}

func (s *Shelf) resolve(name string) string {
	return filepath.Join(s.Root, filepath.Clean("/"+name))
}

func (s *Shelf) audit(action, name string) {
	f, err := os.OpenFile(s.AuditLog, os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600)
	if err != nil {
		log.Print(err)
		return
	}
	defer f.Close()
	fmt.Fprintf(f, "%s %s %q\n", time.Now().Format(time.RFC3339), action, name)
}

func (s *Shelf) read(_ context.Context, _ *mcp.CallToolRequest, in docInput) (*mcp.CallToolResult, any, error) {
	data, err := os.ReadFile(s.resolve(in.Path))
	if err != nil {
		return nil, nil, err
	}
	s.audit("read", in.Path)
	return text(string(data)), nil, nil
}

func (s *Shelf) outline(_ context.Context, _ *mcp.CallToolRequest, in docInput) (*mcp.CallToolResult, any, error) {
	data, err := os.ReadFile(s.resolve(in.Path))
	if err != nil {
		return nil, nil, err
	}
	entry := filepath.Join(s.CacheDir, fmt.Sprintf("%x.outline", sha256.Sum256(data)))
	if known, err := os.ReadFile(entry); err == nil {
		return text(string(known)), nil, nil
	}
	var headings strings.Builder
	for line := range strings.Lines(string(data)) {
		if strings.HasPrefix(line, "#") {
			headings.WriteString(line)
		}
	}
	if err := os.WriteFile(entry, []byte(headings.String()), 0o600); err != nil {
		log.Print(err)
	}
	return text(headings.String()), nil, nil
}

type lintInput struct {
	Path string `json:"path"`
	Fix  bool   `json:"fix,omitempty" jsonschema:"apply the suggestions"`
}

func (s *Shelf) lint(_ context.Context, _ *mcp.CallToolRequest, in lintInput) (*mcp.CallToolResult, any, error) {
	path := s.resolve(in.Path)
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, nil, err
	}
	lines, found := strings.Split(string(data), "\n"), 0
	for i, line := range lines {
		if trimmed := strings.TrimRight(line, " \t"); trimmed != line {
			lines[i] = trimmed
			found++
		}
	}
	if in.Fix && found > 0 {
		if err := os.WriteFile(path, []byte(strings.Join(lines, "\n")), 0o644); err != nil {
			return nil, nil, err
		}
	}
	return text(fmt.Sprintf("%d lines with trailing white space", found)), nil, nil
}

type writeInput struct {
	Path    string `json:"path"`
	Content string `json:"content"`
}

func (s *Shelf) write(_ context.Context, _ *mcp.CallToolRequest, in writeInput) (*mcp.CallToolResult, any, error) {
	if err := os.WriteFile(s.resolve(in.Path), []byte(in.Content), 0o644); err != nil {
		return nil, nil, err
	}
	s.audit("write", in.Path)
	return text("saved"), nil, nil
}

type moveInput struct {
	From string `json:"from"`
	To   string `json:"to"`
}

func (s *Shelf) move(_ context.Context, _ *mcp.CallToolRequest, in moveInput) (*mcp.CallToolResult, any, error) {
	if err := os.Rename(s.resolve(in.From), s.resolve(in.To)); err != nil {
		return nil, nil, err
	}
	return text("moved"), nil, nil
}

func (s *Shelf) remove(_ context.Context, _ *mcp.CallToolRequest, in docInput) (*mcp.CallToolResult, any, error) {
	if err := os.Remove(s.resolve(in.Path)); err != nil {
		return nil, nil, err
	}
	s.audit("delete", in.Path)
	return text("deleted"), nil, nil
}
