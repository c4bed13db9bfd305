package load

import (
	"bytes"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"

	"github.com/mcplint/mcplint/internal/summary"
)

const awkward = `package dep

import (
	"errors"
	. "io"
	_ "embed"
	str "strings"
	"sync"
	"unsafe"
)

/* { */ // }
const (
	first = iota
	Second
	Size  = unsafe.Sizeof(hidden{a: 1})
	Count = len([ ... ]struct{ n int }{{1}, {2}, 7: {3}})
	Text  = "}\"{" + string('}') + string('\'') + ` + "`\\`" + ` + "//"
	Half  = 4 / 2
)

type hidden struct /* { */ {
	a  int ` + "`json:\"}\"`" + `
	mu sync.Mutex
}

type alias = Open
type Open struct{ *hidden }
type mystruct []int
type Set[T interface{ ~int | ~string }] map[T]struct{}
type Closed interface { Reader; closed() }

func (alias) ThroughAlias()               {}
func (h *hidden) Promoted() *str.Builder  { return nil }
func (s Set[T]) Has(v T) bool             { _, ok := s[v]; return ok }
func (*(Open)) closed()                   {}
func Empty() struct{}                     { return struct{}{} }
func Variadic(xs ...int) [2]int           { return [...]int{1, 2} }
func pair() (hidden2, error)              { return 0, nil }
func id[T any](v T) T                     { return v }
func init()                               { panic(1) }

type hidden2 int

var (
	A, b   = pair()
	Err    = errors.New("x") /*
	*/ Table = [...]string{"a", "b"}
	Listed   = mystruct{1, 2}
	Lazy     = sync.OnceValue(func() map[string]Writer { return map[string]Writer{"}": nil} })
	Inferred = id(&hidden{a: 2})
	Typed Closer = nil
)
`

// loadInFull type-checks all sources with their bodies, as other drivers do.
func loadInFull(t *testing.T, dir string) []*packages.Package {
	t.Helper()
	roots, err := packages.Load(&packages.Config{Dir: dir, Mode: packages.LoadAllSyntax}, "./...")
	if err != nil || packages.PrintErrors(roots) > 0 {
		t.Fatal("the fixture does not load: ", err)
	}
	return roots
}

func TestOutlinesAgreeWithFullSource(t *testing.T) {
	t.Setenv("CGO_ENABLED", "0")
	dir := extract(t, replaced+"-- _dep/dep.go --\n"+awkward+`
-- m.go --
package m

import (
	"example.com/dep"
	"log/slog"
	"net/http"
)

type Wrapper struct{ dep.Open }

func Serve(w http.ResponseWriter, r *http.Request) {
	slog.Info(dep.Text, http.MethodGet, dep.Count, dep.Size, dep.Set[int]{}.Has, dep.Lazy()["a"], len(dep.Table))
	func(...func(http.ResponseWriter, *http.Request)) {}(http.NotFound)
	Wrapper{}.Promoted().Reset()
	w.Header().Set("a", r.URL.Path)
}
`)
	listing, result := mustLoad(t, Config{Dir: dir})
	wantProblems(t, result)
	roots := loadInFull(t, dir)
	for full := range packages.Postorder(roots) {
		if full.PkgPath == "unsafe" {
			continue
		}
		got := listing.session.deps.export(t.Context(), listing.graph.nodes[full.PkgPath])
		if want := export(full.Types); got.err != nil || !bytes.Equal(got.data, want.data) {
			t.Errorf("the outline of %s has another API; error: %v", full.PkgPath, got.err)
		}
	}
	want := summary.Build(summary.Source{Fset: roots[0].Fset, Files: roots[0].Syntax, Types: roots[0].Types, Info: roots[0].TypesInfo})
	if !bytes.Equal(encode(t, result), encode(t, &Result{Packages: []*Package{{Summary: want}}})) {
		t.Error("the summary differs from one made with all imports from source")
	}
}

func TestPruneDropsWhatTheAPIDoesNotNeed(t *testing.T) {
	file, err := parser.ParseFile(token.NewFileSet(), "", strip([]byte(`package p
import ("fmt"; "io"; "os"; "net")
type conn struct{ net.Conn }
func (conn) Close() {}
var Out io.Writer = os.Stdout
func Print() { fmt.Println(conn{}) }
`)), 0)
	if err != nil {
		t.Fatal(err)
	}
	prune([]*ast.File{file}, func(path string) string { return path })
	if len(file.Imports) != 1 || importedPath(file.Imports[0]) != "io" || len(file.Decls) != 3 {
		t.Errorf("kept %d imports and %d declarations", len(file.Imports), len(file.Decls))
	}
}

// FuzzStrip checks that a package that compiles has the same API once stripped and pruned.
func FuzzStrip(f *testing.F) {
	f.Add("package p\nconst N = len([...]struct{ n int }{{1}, 3: {2}})\nfunc F() interface{} { return '}' } // {\n")
	f.Add("package p\ntype t struct/**/{ A int `}` }\nfunc (t) M() { _ = \"\\\"}\" }\nvar V, w = func() (*t, int) { return nil, 1 }()\n")
	f.Add("package p\nvar A = [...][1]func(){{func() {}}}\nconst (a = iota; B)\n")
	api := func(src []byte, outline bool) ([]byte, error) {
		fset := token.NewFileSet()
		file, err := parser.ParseFile(fset, "", src, parser.SkipObjectResolution)
		if err != nil {
			return nil, err
		}
		if outline {
			prune([]*ast.File{file}, strings.Clone)
		}
		pkg, err := (&types.Config{IgnoreFuncBodies: outline}).Check("p", fset, []*ast.File{file}, nil)
		if err != nil {
			return nil, err
		}
		return export(pkg).data, nil
	}
	f.Fuzz(func(t *testing.T, src string) {
		stripped := strip([]byte(src))
		want, err := api([]byte(src), false)
		if err != nil {
			return
		}
		if got, err := api(stripped, true); err != nil || !bytes.Equal(got, want) {
			t.Errorf("stripped to %q; error: %v", stripped, err)
		}
	})
}
