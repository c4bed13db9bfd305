package srcedit

import (
	"fmt"
	"go/ast"
	"go/scanner"
	"go/token"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/ast/astutil"

	"github.com/mcplint/mcplint/internal/summary"
)

func TestEnclosingAgreesWithAstutil(t *testing.T) {
	// Versions of astutil differ on whether a declared function's type is on the path.
	isFuncType := func(node ast.Node) bool { _, ok := node.(*ast.FuncType); return ok }
	for _, name := range []string{"source.go", "place.go", "edit.go"} {
		s := new(Files).File(name).source
		if s.file == nil {
			t.Fatalf("cannot parse %s", name)
		}
		var tokens scanner.Scanner
		tokens.Init(s.lines, s.src, nil, 0)
		for pos, kind, _ := tokens.Scan(); kind != token.EOF; pos, kind, _ = tokens.Scan() {
			if !kind.IsLiteral() && !kind.IsKeyword() && kind != token.LPAREN && kind != token.LBRACE && kind != token.AND {
				continue
			}
			want, _ := astutil.PathEnclosingInterval(s.file, pos, pos+1)
			if got := s.enclosing(pos); !slices.Equal(slices.DeleteFunc(got, isFuncType), slices.DeleteFunc(want, isFuncType)) {
				t.Errorf("%s: the innermost is %T, want %T", s.lines.Position(pos), got[0], want[0])
			}
		}
	}
}

func TestRewrittenFileIsReadAgain(t *testing.T) {
	name := filepath.Join(t.TempDir(), "a.go")
	for _, pkg := range []string{"a", "b", "c"} {
		if err := os.WriteFile(name, []byte("package "+pkg), 0o600); err != nil {
			t.Fatal(err)
		}
		if got := new(Files).File(name).Package(); got != pkg {
			t.Errorf("got package %s, want %s", got, pkg)
		}
	}
}

// The time for one edit should be the same at each size.
func BenchmarkEdit(b *testing.B) {
	for _, calls := range []int{50, 5000} {
		b.Run(fmt.Sprint(calls), func(b *testing.B) {
			name := filepath.Join(b.TempDir(), "a.go")
			if err := os.WriteFile(name, []byte("package p\nfunc _() {\n"+strings.Repeat("f(\na,\n)\n", calls)+"}\n"), 0o600); err != nil {
				b.Fatal(err)
			}
			var files Files
			for b.Loop() {
				if files.At(summary.Position{File: name, Line: 3 * calls, Col: 1}).AddArg("f", "b") == nil {
					b.Fatal("no edit")
				}
			}
		})
	}
}
