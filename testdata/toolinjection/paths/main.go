// Arguments in the names of files.
package main

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

type input struct {
	Name  string   `json:"name"`
	Owner string   `json:"owner"`
	Names []string `json:"names"`
}

func add(s *mcp.Server, name string, work func(input)) {
	mcp.AddTool(s, &mcp.Tool{Name: name}, func(_ context.Context, _ *mcp.CallToolRequest, in input) (*mcp.CallToolResult, any, error) {
		work(in)
		return nil, nil, nil
	})
}

func refuseParents(names ...string) error {
	for _, name := range names {
		for segment := range strings.SplitSeq(name, "/") {
			if segment == ".." {
				return errors.New("no parents")
			}
		}
	}
	return nil
}

func main() {
	docs := os.Getenv("DOCS_DIR")
	s := mcp.NewServer(&mcp.Implementation{Name: "files"}, nil)
	add(s, "each", func(in input) {
		for _, name := range in.Names {
			if name = strings.TrimSpace(name); name != "" {
				os.Remove(docs + "/" + name) // want `path: tool "each" puts argument "names"`
			}
		}
	})
	add(s, "no_separator", func(in input) {
		if name := filepath.Join(docs, in.Name); strings.HasPrefix(name, docs) { // want `path: tool "no_separator" .*"../data-b"`
			os.ReadFile(name)
		}
	})
	add(s, "before_cleaning", func(in input) {
		if strings.HasPrefix(in.Name, docs+"/") { // want `path: tool "before_cleaning"`
			os.ReadFile(in.Name)
		}
	})
	add(s, "removed_once", func(in input) {
		os.ReadFile(filepath.Join(docs, strings.ReplaceAll(in.Name, "../", ""))) // want `path: tool "removed_once"`
	})
	add(s, "operand", func(in input) {
		exec.Command("wc", "-l", filepath.Join(docs, in.Name)).Run() // want `path: tool "operand" .* for exec.Command`
	})
	add(s, "working_folder", func(in input) {
		status := exec.Command("git", "status")
		status.Dir = filepath.Join(docs, in.Name) // want `path: tool "working_folder"`
		status.Run()
	})

	add(s, "whole", func(in input) { os.ReadFile(in.Name) })
	add(s, "base", func(in input) { os.Remove(filepath.Join(docs, filepath.Base(in.Name))) })
	add(s, "rooted", func(in input) {
		os.ReadFile(filepath.Join(docs, filepath.Clean("/"+in.Name))) // want `symlink: tool "rooted"`
	})
	add(s, "segments", func(in input) {
		if refuseParents("docs", in.Owner, in.Name) == nil {
			os.ReadFile(filepath.Join(docs, in.Name)) // want `symlink: tool "segments"`
		}
	})
	add(s, "resolved", func(in input) {
		name, err := filepath.EvalSymlinks(filepath.Join(docs, in.Name))
		if rel, _ := filepath.Rel(docs, name); err == nil && !strings.HasPrefix(rel, "..") {
			os.ReadFile(name)
		}
	})
	s.Run(context.Background(), &mcp.StdioTransport{})
}
