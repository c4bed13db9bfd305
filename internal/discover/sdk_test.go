package discover

import (
	"go/ast"
	"go/parser"
	"go/token"
	"maps"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/mcplint/mcplint/internal/discover/surface"
)

// commonNames are declared by an SDK, but any file may use them.
var commonNames = []string{
	// The protocol's own fields, as Go spells them.
	"ReadOnlyHint", "DestructiveHint", "IdempotentHint", "OpenWorldHint", "IsError", "StructuredContent", "URITemplate",
	// Those of the standard library, of routers and other libraries, and of the adapter.
	"ServeHTTP", "WriteHeader", "MarshalJSON", "WithContext", "CrossOriginProtection",
	"GetBool", "GetInt", "GetString", "GetStringSlice", "NewClient", "TokenSource", "ServeStdio",
}

// TestOnlyItsOwnPackageNamesAnSDK looks in the rest of discovery and in the passes
// for an SDK's import path, and for the names that its source declares.
func TestOnlyItsOwnPackageNamesAnSDK(t *testing.T) {
	files := parseFiles(t, "surface/*.go", "routing/*.go", "routers/*.go", "../../passes/*/*.go")
	for _, sdk := range config.SDKs {
		declared := declaredNames(t, sdk)
		_, repository, _ := strings.Cut(sdk.Module, "/")
		for name, file := range files {
			var found []string
			for node := range ast.Preorder(file) {
				if literal, ok := node.(*ast.BasicLit); ok && strings.Contains(literal.Value, repository) {
					found = append(found, sdk.Module)
				} else if ok {
					found = append(found, slices.DeleteFunc(word.FindAllString(literal.Value, -1), func(w string) bool { return !declared[w] })...)
				}
			}
			for _, used := range slices.Compact(slices.Sorted(slices.Values(found))) {
				if !slices.Contains(commonNames, used) {
					t.Errorf("%s names %s of %s; move that to its package under sdk, or add it to commonNames if it means something else", name, used, sdk.Name)
				}
			}
		}
	}
}

var word = regexp.MustCompile(`\w+`)

func TestEachRoleNamesAFunction(t *testing.T) {
	for _, sdk := range config.SDKs {
		functions := slices.Collect(maps.Keys(declarations(t, sdk)))
		for _, pattern := range slices.Concat(slices.Collect(maps.Values(sdk.Roles))...) {
			if !slices.ContainsFunc(functions, func(id string) bool { matched, _ := path.Match(pattern, id); return matched }) {
				t.Errorf("%s has nothing like %s", sdk.Name, pattern)
			}
		}
	}
}

// declaredNames returns the SDK's names of more than one word. One word alone, such as Name, says nothing.
func declaredNames(t *testing.T, sdk surface.SDK) map[string]bool {
	names, words := map[string]bool{}, regexp.MustCompile(`^[A-Z].*([a-z][A-Z]|[A-Z][A-Z][a-z])`)
	for _, name := range declarations(t, sdk) {
		if words.MatchString(name) {
			names[name] = true
		}
	}
	return names
}

// declarations returns the names of the functions, methods, types and fields in the packages
// that an SDK's description mentions, by what follows the module in their IDs.
func declarations(t *testing.T, sdk surface.SDK) map[string]string {
	var packages []string
	for _, id := range slices.AppendSeq(slices.Collect(maps.Keys(sdk.Makers)), maps.Keys(sdk.Others)) {
		pkg, _, _ := strings.Cut(strings.TrimPrefix(id, sdk.Module), ".")
		packages = append(packages, pkg)
	}
	for _, pattern := range slices.Concat(slices.Collect(maps.Values(sdk.Roles))...) {
		pkg, _, _ := strings.Cut(pattern, ".")
		packages = append(packages, pkg)
	}
	names := map[string]string{}
	for _, pkg := range slices.Compact(slices.Sorted(slices.Values(packages))) {
		dir, err := exec.CommandContext(t.Context(), "go", "list", "-C", "../../testdata", "-f", "{{.Dir}}", sdk.Module+pkg).Output()
		if err != nil {
			t.Fatalf("finding %s in the module of the cases: %v", sdk.Module+pkg, err)
		}
		for _, file := range parseFiles(t, filepath.Join(strings.TrimSpace(string(dir)), "*.go")) {
			ast.Inspect(file, func(node ast.Node) bool {
				switch node := node.(type) {
				case *ast.FuncDecl:
					names[pkg+"."+receiverOf(node)+node.Name.Name] = node.Name.Name
					return false
				case *ast.TypeSpec:
					names[pkg+"."+node.Name.Name] = node.Name.Name
				case *ast.Field:
					for _, name := range node.Names {
						names[name.Name] = name.Name
					}
				}
				return true
			})
		}
	}
	return names
}

// receiverOf returns "Type." for a method.
func receiverOf(fn *ast.FuncDecl) string {
	if fn.Recv != nil {
		for node := range ast.Preorder(fn.Recv.List[0].Type) {
			if id, ok := node.(*ast.Ident); ok {
				return id.Name + "."
			}
		}
	}
	return ""
}

// parseFiles returns the files that match, less the tests.
func parseFiles(t *testing.T, patterns ...string) map[string]*ast.File {
	files := map[string]*ast.File{}
	for _, pattern := range patterns {
		names, _ := filepath.Glob(pattern)
		if len(names) == 0 {
			t.Fatalf("no file matches %s", pattern)
		}
		for _, name := range slices.DeleteFunc(names, func(name string) bool { return strings.HasSuffix(name, "_test.go") }) {
			file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.SkipObjectResolution)
			if err != nil {
				t.Fatal(err)
			}
			files[filepath.ToSlash(name)] = file
		}
	}
	return files
}
