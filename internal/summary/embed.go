package summary

import (
	"go/ast"
	"go/token"
	"go/types"
	"path/filepath"
	"slices"

	"github.com/mcplint/mcplint/internal/summary/embedded"
)

// An Embed is a package variable that go:embed fills.
type Embed struct {
	Variable string // "path.Name"
	// Files are those that could be read as text, sorted by name.
	Files []embedded.File
}

// An embedVar is the declaration of such a variable.
type embedVar struct {
	object   types.Object
	patterns []string
}

// addEmbeds records the embedded text, and has the package's initialiser store it first of all.
// An embed.FS is given the name of its variable, by which the evaluator finds the files.
func (b *builder) addEmbeds() {
	vars := b.embedVars()
	if len(vars) == 0 || b.Tests { // no cache key covers what tests embed
		return
	}
	files := b.Embedded
	if files == nil {
		var patterns []string
		for _, v := range vars {
			patterns = append(patterns, v.patterns...)
		}
		files = embedded.Read(filepath.Dir(b.out.Position(b.pos(vars[0].object.Pos())).File), patterns)
	}
	initialiser := b.out.Init()
	var stores []Instr
	for _, v := range vars {
		e := Embed{Variable: b.out.Path + "." + v.object.Name()}
		e.Files = slices.DeleteFunc(slices.Clone(files), func(f embedded.File) bool { return !embedded.Matches(v.patterns, f.Name) })
		text := e.Variable
		if _, isFS := v.object.Type().Underlying().(*types.Struct); !isFS && len(e.Files) == 1 {
			text = e.Files[0].Text
		} else if !isFS {
			continue
		}
		b.out.Embeds = append(b.out.Embeds, e)
		pos, next := b.pos(v.object.Pos()), Ref(len(initialiser.Consts))
		initialiser.Consts = append(initialiser.Consts,
			Const{Kind: ConstGlobal, Type: b.typeRef(types.NewPointer(v.object.Type())), Text: e.Variable, Pos: pos},
			Const{Kind: ConstString, Type: b.typeRef(v.object.Type()), Text: text, Pos: pos})
		stores = append(stores, Instr{Op: OpStore, Pos: pos, Args: []Ref{^next, ^(next + 1)}})
	}
	prepend(initialiser, stores)
}

func (b *builder) embedVars() []embedVar {
	var vars []embedVar
	for _, file := range b.Files {
		if !slices.ContainsFunc(file.Imports, func(spec *ast.ImportSpec) bool { return spec.Path.Value == `"embed"` }) {
			continue
		}
		// Blank lines may part a directive from its variable, which then does not have it for its doc.
		end := file.Package
		for _, decl := range file.Decls {
			if general, ok := decl.(*ast.GenDecl); ok && general.Tok == token.VAR {
				for _, spec := range general.Specs {
					object := b.Info.Defs[spec.(*ast.ValueSpec).Names[0]]
					if patterns := embedded.Patterns(commentsBetween(file, end, spec.Pos())...); patterns != nil && object != nil {
						vars = append(vars, embedVar{object, patterns})
					}
					end = spec.End()
				}
			}
			end = decl.End()
		}
	}
	return vars
}

func commentsBetween(file *ast.File, from, to token.Pos) []*ast.CommentGroup {
	return slices.DeleteFunc(slices.Clone(file.Comments), func(group *ast.CommentGroup) bool { return group.Pos() < from || group.Pos() > to })
}

// prepend puts code at the start of a function that has no parameters. The code may use no register.
func prepend(fn *Func, code []Instr) {
	shift := int32(len(code))
	for _, in := range fn.Code {
		for i, ref := range in.Args {
			if ref >= 0 {
				in.Args[i] += Ref(shift)
			}
		}
	}
	for i := range fn.Blocks {
		if fn.Blocks[i].End += shift; i > 0 {
			fn.Blocks[i].Start += shift
		}
	}
	fn.Code = append(code, fn.Code...)
}
