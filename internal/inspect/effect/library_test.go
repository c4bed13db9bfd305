package effect

import (
	"bytes"
	"encoding/json"
	"go/ast"
	"go/build"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/mod/modfile"

	"github.com/mcplint/mcplint/internal/knowledge/effectword"
	"github.com/mcplint/mcplint/internal/knowledge/table"
	"github.com/mcplint/mcplint/internal/knowledge/words"
	"github.com/mcplint/mcplint/internal/model"
)

// unread are the libraries that share their entries with one that is read: older homes, forks and twins of it.
var unread = words.SetOf(`github.com/aws/aws-sdk-go/service/... github.com/docker/docker/client github.com/go-redis/redis
	github.com/go-xorm/xorm github.com/hasura/go-graphql-client github.com/jackc/pgconn gopkg.in/src-d/go-git nhooyr.io/websocket resty.dev
	nhooyr.io/websocket/wsjson go.mongodb.org/mongo-driver/mongo/gridfs`)

// A function is an exported function or method, as a library's source declares it.
type function struct {
	pkg, recv, name string
	sig             *ast.FuncType
}

func (f function) short() string { return strings.TrimPrefix(f.recv+"."+f.name, ".") }

func TestTableAgainstLibraries(t *testing.T) {
	functions := libraryFunctions(t)
	t.Run("packages", func(t *testing.T) { checkPackagesExist(t, functions) })
	t.Run("entries", func(t *testing.T) { checkEntriesAreUsed(t, functions) })
	t.Run("stores", func(t *testing.T) { checkStoresAreSpelledOut(t, functions) })
}

func checkPackagesExist(t *testing.T, functions []function) {
	found := map[string]bool{}
	for _, f := range functions {
		for _, key := range table.Keys(f.pkg) {
			found[key] = true
		}
	}
	for key := range builtIn() {
		if namesFunctions(key) && found[key] == unread[key] {
			t.Errorf("%s must be either in testdata/libraries/go.mod, and spelled as there, or listed as unread", key)
		}
	}
}

// Each alternative of each glob decides some function, so none is misspelt or hidden by an earlier one.
func checkEntriesAreUsed(t *testing.T, functions []function) {
	decides := map[entry][]function{}
	for _, f := range functions {
		if e, found := builtIn().Lookup(f.pkg, f.short()); found {
			decides[e] = append(decides[e], f)
		}
	}
	entries := map[entry]bool{}
	for _, list := range builtIn() {
		for _, e := range list {
			entries[e] = true
		}
	}
	for _, e := range slices.SortedFunc(maps.Keys(entries), func(a, b entry) int { return a.Line - b.Line }) {
		if isBlanket(e) {
			continue
		}
		recvs, names, isMethod := strings.Cut(e.Glob, ".")
		if !isMethod {
			recvs, names = "", recvs
		}
		check := func(globs string, part func(function) string) {
			for glob := range strings.SplitSeq(globs, "|") {
				if !slices.ContainsFunc(decides[e], func(f function) bool { return table.Matches(glob, part(f)) }) {
					t.Errorf("library.txt:%d: %q decides no function", e.Line, glob)
				}
			}
		}
		check(recvs, func(f function) string { return f.recv })
		check(names, func(f function) string { return f.name })
	}
}

// A store is a type with a method that can change a database or files. None of its
// methods passes for harmless because a wildcard happens to cover it.
func checkStoresAreSpelledOut(t *testing.T, functions []function) {
	stores := map[string]bool{}
	for _, f := range functions {
		e, _ := builtIn().Lookup(f.pkg, f.short())
		changes := e.Meaning.Kind&model.Changes != 0 || e.Meaning.By == effectword.BySQL || e.Meaning.By == effectword.ByCypher
		if changes && ast.IsExported(f.recv) && (e.Meaning.Medium == model.Database || e.Meaning.Medium == model.Files) || f.recv == "cmdable" {
			stores[f.pkg+"."+f.recv] = true
		}
	}
	delete(stores, "github.com/spf13/viper.Viper")    // it keeps settings in memory, and can save them
	delete(stores, "github.com/wneessen/go-mail.Msg") // likewise a mail
	if len(stores) < 50 {
		t.Fatalf("found only %d stores", len(stores))
	}
	for _, f := range functions {
		if !stores[f.pkg+"."+f.recv] {
			continue
		}
		e, found := builtIn().Lookup(f.pkg, f.short())
		isStandard := !strings.Contains(f.pkg, ".")
		harmless := e.Meaning.Kind&(model.Changes|model.Unknown) == 0 && e.Meaning.By == effectword.ByTable && (found || isStandard) || e.Meaning.By == effectword.BySignature && !f.canFail()
		named := slices.Contains(strings.Split(e.Glob[strings.IndexByte(e.Glob, '.')+1:], "|"), f.name)
		if harmless && !named && !f.onlyDescribes() {
			t.Errorf("%s.%s counts as harmless, but no entry names it", f.pkg, f.short())
		}
	}
}

func isBlanket(e entry) bool { return e.Glob == "*" || e.Glob == "*.*" }

func namesFunctions(key string) bool {
	return slices.ContainsFunc(builtIn()[key], func(e entry) bool { return !isBlanket(e) })
}

func (f function) canFail() bool {
	return slices.Contains(typesOf(f.sig.Results), "error") || slices.Contains(typesOf(f.sig.Params), "context.Context")
}

// onlyDescribes reports whether a method has the shape of a getter, or of a step in building a query.
func (f function) onlyDescribes() bool {
	results := typesOf(f.sig.Results)
	isGetter := len(f.sig.Params.List) == 0 && len(results) > 0
	isStep := len(results) == 1 && results[0] == f.recv && f.recv != "DB" // an ORM's DB holds its own error
	return !f.canFail() && (isGetter || isStep)
}

func typesOf(fields *ast.FieldList) []string {
	var names []string
	if fields != nil {
		for _, field := range fields.List {
			name, _, _ := strings.Cut(strings.TrimPrefix(types.ExprString(field.Type), "*"), "[")
			names = append(names, name)
		}
	}
	return names
}

// libraryFunctions reads the packages that the table names functions of.
func libraryFunctions(t *testing.T) []function {
	var functions []function
	for module, root := range libraryFolders(t) {
		err := filepath.WalkDir(root, func(file string, d fs.DirEntry, err error) error {
			if err != nil {
				return err
			}
			if d.IsDir() {
				if slices.Contains([]string{"internal", "testdata", "vendor", "cmd", "examples"}, d.Name()) {
					return filepath.SkipDir
				}
				return nil
			}
			pkg := strings.TrimPrefix(path.Join(module, filepath.ToSlash(strings.TrimPrefix(filepath.Dir(file), root))), "/")
			if isSource(d.Name()) && slices.ContainsFunc(table.Keys(pkg), namesFunctions) {
				functions = append(functions, functionsIn(t, pkg, file)...)
			}
			return nil
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	return functions
}

// isSource leaves out tests, and the tables of constants that are generated for each system.
func isSource(name string) bool {
	return strings.HasSuffix(name, ".go") && !table.Matches("*_test.go|zerrors_*|ztypes_*|zsysnum_*|*serializers.go", name)
}

// libraryFolders downloads the libraries, and returns where each is by its module path. That of Go's own is empty.
func libraryFolders(t *testing.T) map[string]string {
	const dir = "testdata/libraries"
	text, err := os.ReadFile(dir + "/go.mod")
	if err != nil {
		t.Fatal(err)
	}
	mod, err := modfile.Parse("go.mod", text, nil)
	if err != nil {
		t.Fatal(err)
	}
	download := exec.CommandContext(t.Context(), "go", "mod", "download", "-json")
	for _, required := range mod.Require {
		download.Args = append(download.Args, required.Mod.String())
	}
	download.Dir, download.Stderr = t.TempDir(), t.Output()
	out, err := download.Output()
	if err != nil {
		t.Fatalf("go mod download: %v\n%s", err, out)
	}
	folders := map[string]string{"": filepath.Join(build.Default.GOROOT, "src")}
	for decoder := json.NewDecoder(bytes.NewReader(out)); decoder.More(); {
		var module struct{ Path, Dir string }
		if err := decoder.Decode(&module); err != nil {
			t.Fatal(err)
		}
		folders[module.Path] = module.Dir
	}
	return folders
}

func functionsIn(t *testing.T, pkg, name string) []function {
	file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.SkipObjectResolution)
	if err != nil {
		t.Fatal(err)
	}
	var functions []function
	ast.Inspect(file, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.FuncDecl:
			functions = append(functions, function{pkg, strings.Join(typesOf(node.Recv), ""), node.Name.Name, node.Type})
			return false
		case *ast.TypeSpec:
			if iface, ok := node.Type.(*ast.InterfaceType); ok {
				for _, method := range iface.Methods.List {
					if sig, ok := method.Type.(*ast.FuncType); ok {
						functions = append(functions, function{pkg, node.Name.Name, method.Names[0].Name, sig})
					}
				}
			}
		}
		return true
	})
	return slices.DeleteFunc(functions, func(f function) bool { return !ast.IsExported(f.name) })
}

type entry = table.Entry[effectword.Meaning]
