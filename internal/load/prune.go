package load

import (
	"go/ast"
	"go/token"
	"slices"
	"strconv"
)

// prune removes the declarations and imports that a package's API does not lead to.
// It goes by names alone, so it may keep too much but never too little.
// packageName gives the name of the package that an import path stands for.
func prune(files []*ast.File, packageName func(path string) string) {
	p := &pruner{declared: map[string][]declaration{}, kept: map[ast.Node]bool{}, qualifiers: map[qualifier]bool{}}
	for _, file := range files {
		for _, decl := range file.Decls {
			p.index(file, decl)
		}
	}
	for len(p.queue) > 0 {
		next := p.queue[len(p.queue)-1]
		p.queue = p.queue[:len(p.queue)-1]
		p.keep(next)
	}
	for _, file := range files {
		file.Imports = slices.DeleteFunc(file.Imports, func(spec *ast.ImportSpec) bool {
			name := packageName(importedPath(spec))
			if spec.Name != nil {
				name = spec.Name.Name
			}
			p.kept[spec] = name == "." || p.qualifiers[qualifier{file, name}]
			return !p.kept[spec]
		})
		file.Decls = slices.DeleteFunc(file.Decls, func(decl ast.Decl) bool {
			if group, ok := decl.(*ast.GenDecl); ok && group.Tok != token.CONST {
				group.Specs = slices.DeleteFunc(group.Specs, func(spec ast.Spec) bool { return !p.kept[spec] })
				return len(group.Specs) == 0
			}
			return !p.kept[decl]
		})
	}
}

type pruner struct {
	declared   map[string][]declaration // by unexported name; a type's methods stand under its name
	queue      []declaration
	kept       map[ast.Node]bool
	qualifiers map[qualifier]bool
}

// A declaration is a function, a type, a variable specification or a whole group of constants.
type declaration struct {
	file *ast.File
	node ast.Node
}

// A qualifier is a name before a dot in a file's kept declarations.
type qualifier struct {
	file *ast.File
	name string
}

func (p *pruner) index(file *ast.File, decl ast.Decl) {
	add := func(name string, node ast.Node) {
		if token.IsExported(name) {
			p.queue = append(p.queue, declaration{file, node})
		} else if name != "_" {
			p.declared[name] = append(p.declared[name], declaration{file, node})
		}
	}
	switch decl := decl.(type) {
	case *ast.FuncDecl:
		if decl.Recv.NumFields() > 0 {
			add(baseName(decl.Recv.List[0].Type), decl)
		} else if decl.Name.Name != "init" {
			add(decl.Name.Name, decl)
		}
	case *ast.GenDecl:
		for _, spec := range decl.Specs {
			switch spec := spec.(type) {
			case *ast.TypeSpec:
				add(spec.Name.Name, spec)
				if spec.Assign.IsValid() {
					// Methods may be declared through an alias.
					p.queue = append(p.queue, declaration{file, spec.Name})
				}
			case *ast.ValueSpec:
				var node ast.Node = spec
				if decl.Tok == token.CONST {
					node = decl // iota counts its neighbours
				} else if spec.Type != nil {
					spec.Values = nil
				}
				for _, name := range spec.Names {
					add(name.Name, node)
				}
			}
		}
	}
}

func (p *pruner) keep(d declaration) {
	if p.kept[d.node] {
		return
	}
	p.kept[d.node] = true
	var visit func(ast.Node) bool
	visit = func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.Ident:
			if declarations, ok := p.declared[node.Name]; ok {
				p.queue = append(p.queue, declarations...)
				delete(p.declared, node.Name)
			}
		case *ast.SelectorExpr:
			if name, ok := node.X.(*ast.Ident); ok {
				p.qualifiers[qualifier{d.file, name.Name}] = true
			}
			ast.Inspect(node.X, visit)
			return false
		case *ast.Field:
			ast.Inspect(node.Type, visit)
			return false
		}
		return true
	}
	ast.Inspect(d.node, visit)
}

// baseName returns T for a receiver type such as *T[K].
func baseName(receiver ast.Expr) string {
	for node := range ast.Preorder(receiver) {
		if name, ok := node.(*ast.Ident); ok {
			return name.Name
		}
	}
	return "_"
}

func importedPath(spec *ast.ImportSpec) string {
	path, _ := strconv.Unquote(spec.Path.Value) // a malformed path names no package
	return path
}
