package surface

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
)

// commonNames are declared by an SDK, or in its files, but any file may use them.
var commonNames = []string{
	// The protocol's own fields, as Go spells them.
	"ReadOnlyHint", "DestructiveHint", "IdempotentHint", "OpenWorldHint", "IsError", "StructuredContent",
	// Those of the standard library, of routers and other libraries, and of the adapter.
	"ServeHTTP", "WriteHeader", "MarshalJSON", "WithContext", "CrossOriginProtection",
	"GetBool", "GetString", "NewClient", "TokenSource", "ServeStdio",
	// What the model hands to a rule for its message.
	"MetadataURLOption",
}

// ownFiles returns the start of the names of the files that describe an SDK.
func ownFiles(sdk SDK) string { return strings.ToLower(strings.ReplaceAll(sdk.Name, "-", "")) }

// TestOnlyItsOwnFilesNameAnSDK looks in this package and in the passes for an SDK's import
// path, for the names that its source declares, and for the constants that stand for those.
func TestOnlyItsOwnFilesNameAnSDK(t *testing.T) {
	files := parseFiles(t, "*.go", "../../../passes/*/*.go")
	maps.DeleteFunc(files, func(name string, _ *ast.File) bool {
		return slices.ContainsFunc(supported, func(sdk SDK) bool { return strings.HasPrefix(name, ownFiles(sdk)) })
	})
	for _, sdk := range supported {
		declared, constants := declaredNames(t, sdk), constantsOf(parseFiles(t, ownFiles(sdk)+"*.go"))
		_, repository, _ := strings.Cut(sdk.Module, "/")
		for name, file := range files {
			var found []string
			for node := range ast.Preorder(file) {
				if id, ok := node.(*ast.Ident); ok && constants[id.Name] {
					found = append(found, id.Name)
				} else if literal, ok := node.(*ast.BasicLit); ok && strings.Contains(literal.Value, repository) {
					found = append(found, sdk.Module)
				} else if ok {
					found = append(found, slices.DeleteFunc(word.FindAllString(literal.Value, -1), func(w string) bool { return !declared[w] })...)
				}
			}
			for _, used := range slices.Compact(slices.Sorted(slices.Values(found))) {
				if !slices.Contains(commonNames, used) {
					t.Errorf("%s names %s of %s; move that to %s*.go, or add it to commonNames if it means something else", name, used, sdk.Name, ownFiles(sdk))
				}
			}
		}
	}
}

var word = regexp.MustCompile(`\w+`)

func constantsOf(files map[string]*ast.File) map[string]bool {
	constants := map[string]bool{}
	for _, file := range files {
		for _, decl := range file.Decls {
			if group, ok := decl.(*ast.GenDecl); ok && group.Tok == token.CONST {
				for _, spec := range group.Specs {
					constants[spec.(*ast.ValueSpec).Names[0].Name] = true
				}
			}
		}
	}
	return constants
}

func TestEachRoleNamesAFunction(t *testing.T) {
	for _, sdk := range supported {
		functions := slices.Collect(maps.Keys(declarations(t, sdk)))
		for _, pattern := range slices.Concat(slices.Collect(maps.Values(sdk.roles))...) {
			if !slices.ContainsFunc(functions, func(id string) bool { matched, _ := path.Match(pattern, id); return matched }) {
				t.Errorf("%s has nothing like %s", sdk.Name, pattern)
			}
		}
	}
}

// declaredNames returns the SDK's names of more than one word. One word alone, such as Name, says nothing.
func declaredNames(t *testing.T, sdk SDK) map[string]bool {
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
func declarations(t *testing.T, sdk SDK) map[string]string {
	var packages []string
	for id := range sdk.models {
		pkg, _, _ := strings.Cut(strings.TrimPrefix(id, sdk.Module), ".")
		packages = append(packages, pkg)
	}
	for _, pattern := range slices.Concat(slices.Collect(maps.Values(sdk.roles))...) {
		pkg, _, _ := strings.Cut(pattern, ".")
		packages = append(packages, pkg)
	}
	names := map[string]string{}
	for _, pkg := range slices.Compact(slices.Sorted(slices.Values(packages))) {
		dir, err := exec.CommandContext(t.Context(), "go", "list", "-C", "../../../testdata", "-f", "{{.Dir}}", sdk.Module+pkg).Output()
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
