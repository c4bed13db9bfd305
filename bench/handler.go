package main

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// A handler is the function that serves a tool.
type handler struct {
	tool, file string
	body       int // the offset just past its opening brace
}

// chooseHandler picks the first handler that the fewest tools share, since a shared one is a wrapper.
func (p *project) chooseHandler(ctx context.Context, tools []tool) error {
	files, err := p.goFiles(ctx)
	if err != nil {
		return err
	}
	users := map[string]int{}
	for _, t := range tools {
		users[t.Handler]++
	}
	byUsers := func(a, b tool) int { return cmp.Compare(users[a.Handler], users[b.Handler]) }
	for _, t := range slices.SortedStableFunc(slices.Values(tools), byUsers) {
		for _, file := range files {
			name, ok := strings.CutPrefix(t.Handler, file.importPath+".")
			if !ok {
				continue
			}
			fset := token.NewFileSet()
			syntax, err := parser.ParseFile(fset, file.name, nil, parser.SkipObjectResolution)
			if err != nil {
				return err
			}
			if body := findBody(syntax, name); body != nil {
				p.handler = handler{cmp.Or(t.Name, "a tool named at run time"), file.name, fset.Position(body.Lbrace).Offset + 1}
				return nil
			}
		}
	}
	return fmt.Errorf("%s has no tool with a handler to edit", p.source)
}

type goFile struct{ importPath, name string }

func (p *project) goFiles(ctx context.Context) ([]goFile, error) {
	out, err := goOutput(ctx, p.dir, "list", "-json=ImportPath,Dir,GoFiles", "./...")
	if err != nil {
		return nil, err
	}
	var files []goFile
	for decoder := json.NewDecoder(bytes.NewReader(out)); decoder.More(); {
		var pkg struct {
			ImportPath, Dir string
			GoFiles         []string
		}
		if err := decoder.Decode(&pkg); err != nil {
			return nil, err
		}
		for _, name := range pkg.GoFiles {
			files = append(files, goFile{pkg.ImportPath, filepath.Join(pkg.Dir, name)})
		}
	}
	return files, nil
}

// findBody returns the body of "Func" or "Type.Method", or nil. Each "$N" after that leads to the Nth function literal within.
func findBody(file *ast.File, name string) *ast.BlockStmt {
	steps := strings.Split(name, "$")
	var body *ast.BlockStmt
	for _, decl := range file.Decls {
		if fn, ok := decl.(*ast.FuncDecl); ok && declaredName(fn) == steps[0] {
			body = fn.Body
		}
	}
	for _, step := range steps[1:] {
		n, err := strconv.Atoi(step)
		if err != nil || body == nil {
			return nil
		}
		body = nthLiteral(body, n)
	}
	return body
}

func declaredName(fn *ast.FuncDecl) string {
	if fn.Recv != nil && len(fn.Recv.List) > 0 {
		for node := range ast.Preorder(fn.Recv.List[0].Type) {
			if receiver, ok := node.(*ast.Ident); ok {
				return receiver.Name + "." + fn.Name.Name
			}
		}
	}
	return fn.Name.Name
}

// nthLiteral counts from 1, and skips the literals within others.
func nthLiteral(outer *ast.BlockStmt, n int) (body *ast.BlockStmt) {
	ast.Inspect(outer, func(node ast.Node) bool {
		literal, ok := node.(*ast.FuncLit)
		if ok {
			if n--; n == 0 {
				body = literal.Body
			}
		}
		return !ok
	})
	return body
}
