package load

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"go/types"
	"regexp"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/knowledge/secret"
	"github.com/mcplint/mcplint/internal/summary"
)

// check parses and type-checks a unit. Despite an error, the result may have types worth exporting.
func check(u *unit, names []string, config types.Config) (src summary.Source, err error) {
	defer recoverAs(&err, "type-checking it")
	src = summary.Source{Fset: token.NewFileSet(), Tests: u.tests, Embedded: u.node.embedded}
	var errs []error
	size := 0
	for _, name := range names {
		data, err := u.read(name)
		if err != nil {
			return src, err
		}
		file, err := parser.ParseFile(src.Fset, resolve(u.node.Dir, name), data, parser.ParseComments|parser.SkipObjectResolution)
		if list, ok := errors.AsType[scanner.ErrorList](err); ok {
			errs = append(errs, withoutLiterals(list[0]))
		}
		if u.outlines(name) {
			dropBodies(file)
		}
		if file.Package.IsValid() {
			src.Files, size = append(src.Files, file), size+len(data)
		}
	}
	parsed := len(errs) == 0
	config.Error = func(err error) {
		// A message that starts with a tab continues the one before. An outline lacks bodies and leaves imports unused.
		if e, ok := errors.AsType[types.Error](err); parsed && (!ok || e.Msg[0] != '\t' && !u.outlines(e.Fset.Position(e.Pos).Filename)) {
			errs = append(errs, withoutLiterals(err))
		}
	}
	src.Info = newInfo(size)
	src.Types, _ = config.Check(u.path, src.Fset, src.Files, src.Info)
	if unknown := unknownType(src); len(errs) == 0 || parsed && unknown != nil {
		return src, unknown
	}
	if len(errs) > 1 {
		return src, fmt.Errorf("%w (and %d more)", errs[0], len(errs)-1)
	}
	return src, errs[0]
}

var stringLiteral = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|` + "`[^`]*`")

// withoutLiterals masks the strings that an error quotes. Code that does not compile cannot show which are credentials.
func withoutLiterals(err error) error {
	if strings.Contains(err.Error(), "import") {
		return err
	}
	return errors.New(stringLiteral.ReplaceAllStringFunc(err.Error(), func(literal string) string {
		if len(literal) <= len(`"ab"`) {
			return literal
		}
		return `"` + secret.Mask + `"`
	}))
}

func dropBodies(file *ast.File) {
	for _, decl := range file.Decls {
		if fn, ok := decl.(*ast.FuncDecl); ok {
			fn.Body = nil
		}
	}
}

// newInfo sizes the largest maps for so many bytes of source, which saves growing them.
func newInfo(size int) *types.Info {
	return &types.Info{
		Types:        make(map[ast.Expr]types.TypeAndValue, size/24),
		Uses:         make(map[*ast.Ident]types.Object, size/40),
		Defs:         make(map[*ast.Ident]types.Object, size/200),
		Selections:   map[*ast.SelectorExpr]*types.Selection{},
		Implicits:    map[ast.Node]types.Object{},
		Instances:    map[*ast.Ident]types.Instance{},
		FileVersions: map[*ast.File]string{},
	}
}

// An unknownTypeError is a use of an imported name whose type could not be worked out.
type unknownTypeError struct {
	at     token.Position
	object types.Object
}

func (e *unknownTypeError) Error() string {
	return fmt.Sprintf("%s: the type of %s is unknown, because %s or a package that it imports does not compile",
		e.at, e.object.Name(), e.object.Pkg().Path())
}

// unknownType finds the first such use. The type checker passes over most in
// silence, as it takes them for the echo of an error already reported.
func unknownType(src summary.Source) error {
	var uses []*ast.Ident
	for name, object := range src.Info.Uses {
		if pkg := object.Pkg(); pkg != nil && pkg != src.Types && pkg != types.Unsafe && mentionsInvalid(object.Type()) {
			uses = append(uses, name)
		}
	}
	if len(uses) == 0 {
		return nil
	}
	first := slices.MinFunc(uses, func(a, b *ast.Ident) int { return int(a.Pos() - b.Pos()) })
	return &unknownTypeError{src.Fset.Position(first.Pos()), src.Info.Uses[first]}
}

// mentionsInvalid does not look into structs, whose fields count when they are used.
func mentionsInvalid(t types.Type) bool {
	switch t := types.Unalias(t).(type) {
	case *types.Basic:
		return t.Kind() == types.Invalid
	case *types.Named:
		return t.Underlying() == types.Typ[types.Invalid]
	case *types.Map:
		return mentionsInvalid(t.Key()) || mentionsInvalid(t.Elem())
	case interface{ Elem() types.Type }:
		return mentionsInvalid(t.Elem())
	case *types.Signature:
		return mentionsInvalid(t.Params()) || mentionsInvalid(t.Results())
	case *types.Tuple:
		for v := range t.Variables() {
			if mentionsInvalid(v.Type()) {
				return true
			}
		}
	}
	return false
}

func summarize(src summary.Source) (_ *summary.Package, err error) {
	defer recoverAs(&err, "summarising it")
	return summary.Build(src), nil
}
