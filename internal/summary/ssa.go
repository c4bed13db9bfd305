package summary

import (
	"go/ast"
	"go/token"
	"go/types"

	"golang.org/x/tools/go/ssa"
)

func buildSSA(src Source) *ssa.Package {
	prog := ssa.NewProgram(src.Fset, ssa.BareInits|ssa.BuildSerially)
	used := map[*types.Package]map[types.Object]*ast.Ident{}
	for _, imported := range src.Types.Imports() {
		used[imported] = map[types.Object]*ast.Ident{}
	}
	for name, object := range src.Info.Uses {
		if members := used[object.Pkg()]; members != nil && object.Parent() == object.Pkg().Scope() {
			members[object] = name
		}
	}
	for imported, members := range used {
		createWith(prog, imported, members)
	}
	pkg := prog.CreatePackage(src.Types, src.Files, src.Info, false)
	pkg.Build()
	return pkg
}

// createWith creates an imported package with only some of its members. All of a large one would cost more than its importer's code.
// The builder takes each name in a declaration for the object that it stands for, whatever its kind, and creates methods as it needs them.
func createWith(prog *ssa.Program, imported *types.Package, members map[types.Object]*ast.Ident) {
	info, spec := &types.Info{Defs: map[*ast.Ident]types.Object{}}, new(ast.ValueSpec)
	for object, name := range members {
		info.Defs[name], spec.Names = object, append(spec.Names, name)
	}
	file := &ast.File{Decls: []ast.Decl{&ast.GenDecl{Tok: token.CONST, Specs: []ast.Spec{spec}}}}
	prog.CreatePackage(imported, []*ast.File{file}, info, true)
}
