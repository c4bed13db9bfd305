package main

import (
	"bytes"
	"context"
	_ "embed"
	"errors"
	"fmt"
	"go/format"
	"os"
	"path/filepath"
	"text/template"
)

// A shape describes a synthetic server. Its packages form a binary tree of
// imports. Each registers its share of the tools, whose handlers call down
// through Depth levels of functions and then into the parent package.
type shape struct {
	Tools, Packages, Depth int
	Diamonds, Recursion    bool
}

// plantedTool claims to be read-only, and removes a file at the far end of the call graph.
const plantedTool = "item_0"

//go:embed server.tmpl
var serverTemplates string

var templates = template.Must(template.New("").Funcs(template.FuncMap{
	"next": func(i int) int { return i + 1 },
	"list": func(words ...string) []string { return words },
}).Parse(serverTemplates))

// A part is one package of a synthetic server.
type part struct {
	shape
	Index, Parent int
	OwnTools      []int
}

// generate writes a server to dir, which must be empty, and resolves its dependencies.
func generate(ctx context.Context, dir string, s shape) error {
	if s.Tools < 1 || s.Packages < 1 || s.Depth < 1 {
		return errors.New("-tools, -packages and -depth must be at least 1")
	}
	if entries, _ := os.ReadDir(dir); len(entries) > 0 {
		return fmt.Errorf("%s is not empty", dir)
	}
	parts := make([]part, s.Packages)
	for i := range parts {
		parts[i] = part{shape: s, Index: i, Parent: (i - 1) / 2}
	}
	for tool := range s.Tools {
		p := &parts[len(parts)-1-tool%len(parts)] // the planted tool lies deepest
		p.OwnTools = append(p.OwnTools, tool)
	}
	errs := []error{render(dir, "go.mod", "go.mod", part{}), render(dir, "main.go", "main", part{shape: s})}
	for _, p := range parts {
		errs = append(errs, render(dir, fmt.Sprintf("part%d/part.go", p.Index), "part", p))
	}
	if err := errors.Join(errs...); err != nil {
		return err
	}
	_, err := goOutput(ctx, dir, "list", "-mod=mod", "-deps", "./...")
	return err
}

func render(dir, name, templateName string, p part) (err error) {
	var buf bytes.Buffer
	if err := templates.ExecuteTemplate(&buf, templateName, p); err != nil {
		return err
	}
	text := buf.Bytes()
	if filepath.Ext(name) == ".go" {
		if text, err = format.Source(text); err != nil {
			return fmt.Errorf("formatting %s: %w", name, err)
		}
	}
	name = filepath.Join(dir, name)
	if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
		return err
	}
	return os.WriteFile(name, text, 0o666)
}
