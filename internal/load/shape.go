package load

import (
	"go/token"
	"go/types"
	"unicode"
	"unicode/utf8"

	"github.com/mcplint/mcplint/internal/load/cache"
)

// A shape digests an own package's API in parts, so that a change to one
// function, variable or constant redoes only the packages that spell its name.
type shape struct {
	Types cache.Key // all types that the API leads to, with their methods
	Names []namedKey
}

type namedKey struct {
	Name string
	Key  cache.Key
}

// seenBy returns the parts of a key that stand for what code with these identifiers can see of the package.
func (s shape) seenBy(identifiers map[string]bool) []string {
	parts := []string{string(s.Types[:])}
	for _, named := range s.Names {
		if identifiers[named.Name] {
			parts = append(parts, string(named.Key[:]))
		}
	}
	return parts
}

// shapeOf needs a key for the types of each other package that the API mentions.
func shapeOf(pkg *types.Package, keyOf func(path string) cache.Key) shape {
	var out shape
	w := &typeWalk{pkg: pkg, keyOf: keyOf, seen: map[types.Type]bool{}, others: map[*types.Package]bool{}, parts: []string{pkg.Name()}}
	for _, name := range pkg.Scope().Names() {
		if object := pkg.Scope().Lookup(name); object.Exported() {
			text := types.ObjectString(object, nil)
			if constant, ok := object.(*types.Const); ok {
				text += constant.Val().ExactString()
			}
			out.Names = append(out.Names, namedKey{name, cache.NewKey(text)})
			w.visit(object.Type())
		}
	}
	out.Types = cache.NewKey(w.parts...)
	return out
}

// A typeWalk spells out the named types that others lead to.
type typeWalk struct {
	pkg    *types.Package
	keyOf  func(path string) cache.Key
	seen   map[types.Type]bool
	others map[*types.Package]bool
	parts  []string
}

func (w *typeWalk) visit(t types.Type) {
	if w.seen[t] {
		return
	}
	w.seen[t] = true
	switch t := t.(type) {
	case *types.Alias:
		w.declared(t.Obj(), t.TypeParams(), t.TypeArgs(), t.Rhs())
	case *types.Named:
		if w.declared(t.Obj(), t.TypeParams(), t.TypeArgs(), t.Origin().Underlying()) {
			for method := range t.Origin().Methods() {
				w.parts = append(w.parts, types.ObjectString(method, nil))
				w.visit(method.Type())
			}
		}
	case *types.Map:
		w.visit(t.Key())
		w.visit(t.Elem())
	case interface{ Elem() types.Type }:
		w.visit(t.Elem())
	case *types.Struct:
		for field := range t.Fields() {
			w.visit(field.Type())
		}
	case *types.Tuple:
		for v := range t.Variables() {
			w.visit(v.Type())
		}
	case *types.Signature:
		w.constraints(t.TypeParams())
		w.visit(t.Params())
		w.visit(t.Results())
	case *types.Interface:
		for embedded := range t.EmbeddedTypes() {
			w.visit(embedded)
		}
		for method := range t.ExplicitMethods() {
			w.visit(method.Type())
		}
	case *types.Union:
		for term := range t.Terms() {
			w.visit(term.Type())
		}
	}
}

// declared visits a use of a named type or alias, and reports whether the package declares it.
func (w *typeWalk) declared(name *types.TypeName, params *types.TypeParamList, args *types.TypeList, definition types.Type) bool {
	for arg := range args.Types() {
		w.visit(arg)
	}
	if home := name.Pkg(); home != w.pkg {
		if home != nil && !w.others[home] {
			w.others[home], w.parts = true, append(w.parts, w.keyOf(home.Path()).String())
		}
		return false
	}
	w.parts = append(w.parts, types.ObjectString(name, nil))
	w.constraints(params)
	w.visit(definition)
	return true
}

func (w *typeWalk) constraints(params *types.TypeParamList) {
	for param := range params.TypeParams() {
		w.visit(param.Constraint())
	}
}

// addExported adds to set each word of src that could be an exported identifier.
func addExported(set map[string]bool, src []byte) {
	for i := 0; i < len(src); i++ {
		start := i
		for i < len(src) && inWord[src[i]] {
			i++
		}
		if first, _ := utf8.DecodeRune(src[start:i]); unicode.IsUpper(first) && !set[string(src[start:i])] {
			set[string(src[start:i])] = true
		}
	}
}

var inWord = func() (table [256]bool) {
	for c := range table {
		table[c] = c >= utf8.RuneSelf || token.IsIdentifier("a"+string(rune(c)))
	}
	return table
}()
