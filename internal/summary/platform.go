package summary

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strings"
)

// The type checker folds runtime.GOOS == "windows" to a constant, and SSA never sees the test.
// So each constant that may depend on the platform is given to SSA as a text that says what it was made of.

const (
	platformMark = "\x00platform"
	separator    = "\x00"
)

// Platform reports whether the constant "path.Name" is one by which the standard library tells platforms apart.
func Platform(name string) bool { return name == "runtime.GOOS" || name == "runtime.GOARCH" }

// A constants finds what the constants of a package are made of.
type constants struct {
	Source
	definitions map[types.Object]ast.Expr
	sources     map[types.Object][]string
}

// markPlatform returns src with such texts, and the package's constants that depend on the platform.
func markPlatform(src Source) (marked Source, varying []string) {
	c := constants{Source: src, definitions: map[types.Object]ast.Expr{}, sources: map[types.Object][]string{}}
	found := map[ast.Expr]types.TypeAndValue{}
	var exprs []ast.Expr
	for _, file := range src.Files {
		ast.Inspect(file, func(node ast.Node) bool {
			if decl, ok := node.(*ast.GenDecl); ok && decl.Tok == token.CONST {
				c.define(decl)
				return false
			}
			expr, ok := node.(ast.Expr)
			if ok && src.Info.Types[expr].Value != nil {
				exprs = append(exprs, expr)
				return false
			}
			return true
		})
	}
	for _, expr := range exprs {
		if tv, from := src.Info.Types[expr], c.sourcesOf(expr); len(from) > 0 && tv.Value.Kind() <= constant.String {
			tv.Value = constant.MakeString(strings.Join(slices.Concat([]string{platformMark, tv.Value.ExactString()}, from), separator))
			found[expr] = tv
		}
	}
	for object, expr := range c.definitions {
		if object.Parent() == src.Types.Scope() && slices.ContainsFunc(c.sourcesOf(expr), Platform) {
			varying = append(varying, src.Types.Path()+"."+object.Name())
		}
	}
	if len(found) > 0 {
		info := *src.Info // other analyzers read the original
		info.Types = maps.Clone(info.Types)
		maps.Copy(info.Types, found)
		src.Info = &info
	}
	return src, varying
}

func (c constants) define(decl *ast.GenDecl) {
	for _, spec := range decl.Specs {
		spec := spec.(*ast.ValueSpec)
		for i, value := range spec.Values {
			if object := c.Info.Defs[spec.Names[i]]; object != nil {
				c.definitions[object] = value
			}
		}
	}
}

// sourcesOf returns the platform's constants in expr, and the booleans of other packages, which may be made of those.
func (c constants) sourcesOf(expr ast.Expr) (names []string) {
	if _, literal := expr.(*ast.BasicLit); literal {
		return nil
	}
	ast.Inspect(expr, func(node ast.Node) bool {
		ident, _ := node.(*ast.Ident)
		object, ok := c.Info.Uses[ident].(*types.Const)
		if !ok || object.Pkg() == nil {
			return true
		}
		if definition := c.definitions[object]; definition != nil {
			if _, known := c.sources[object]; !known {
				c.sources[object] = slices.Compact(slices.Sorted(slices.Values(c.sourcesOf(definition))))
			}
			names = append(names, c.sources[object]...)
		} else if name := object.Pkg().Path() + "." + object.Name(); Platform(name) || object.Val().Kind() == constant.Bool {
			names = append(names, name)
		}
		return true
	})
	return names
}

// unmark fills in a constant from such a text, and reports whether it was one.
func unmark(out *Const, text string) bool {
	rest, marked := strings.CutPrefix(text, platformMark+separator)
	if !marked {
		return false
	}
	value, from, _ := strings.Cut(rest, separator)
	out.From = strings.Split(from, separator)
	if quoted := constant.MakeFromLiteral(value, token.STRING, 0); quoted.Kind() == constant.String {
		out.Kind, out.Text = ConstString, constant.StringVal(quoted)
	} else {
		out.Kind, out.Int = ConstBool, int64(flag(value == "true"))
	}
	return true
}
