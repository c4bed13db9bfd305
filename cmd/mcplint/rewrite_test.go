package main

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// TestRewrites writes one faulty server in many ways that behave the same, and expects the same findings from each.
func TestRewrites(t *testing.T) {
	const variants = 16
	dir := moduleWithSDKs(t)
	for seed := range variants {
		w := &rewriter{t: t, rand: rand.New(rand.NewPCG(uint64(seed), 0)), root: dir, folder: "v" + strconv.Itoa(seed), helpers: map[string]string{}}
		w.file("", "main", w.server())
	}
	var report struct {
		Findings []struct{ Rule, Check, Tool, File string }
	}
	if err := json.Unmarshal([]byte(requireExit(t, 1, "-C", dir, "-preset=audit", "-format=json")), &report); err != nil {
		t.Fatal(err)
	}
	got := map[string][]string{}
	for _, f := range report.Findings {
		folder, _, _ := strings.Cut(f.File, "/")
		got[folder] = append(got[folder], strings.TrimSpace(f.Rule+" "+f.Tool))
	}
	want := []string{"stdoutwrite noisy", "toolargs careless", "toolhints prune", "toolschema careless", "unguardedroute"}
	for seed := range variants {
		if found := slices.Sorted(slices.Values(got["v"+strconv.Itoa(seed)])); !slices.Equal(found, want) {
			t.Errorf("seed %d: got %q, want %q", seed, found, want)
		}
	}
}

// moduleWithSDKs returns the folder of an empty module that requires what the cases do.
func moduleWithSDKs(t *testing.T) string {
	root, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	if err := requireSDKs(dir, root); err != nil {
		t.Fatal(err)
	}
	t.Setenv("MCPLINT_CACHE", "off")
	return dir
}

type rewriter struct {
	t            *testing.T
	rand         *rand.Rand
	root, folder string
	helpers      map[string]string // declarations by name, each added to the file that uses it
	count        int
}

func (w *rewriter) server() string {
	const handlerParams, handlerResults = "ctx context.Context, req mcp.CallToolRequest", "(*mcp.CallToolResult, error)"
	const done = `; return mcp.NewToolResultText("done"), nil`
	tool := func(name, options, body string) string {
		return w.call("s *server.MCPServer", "", "s", "s.AddTool("+
			w.call("", "mcp.Tool", "", `return mcp.NewTool("`+name+`", mcp.WithDescription("Does it."), `+options+")")+", "+
			w.function(handlerParams, handlerResults, body+done)+")") + "\n"
	}
	readOnly := func() string { return w.call("", "mcp.ToolOption", "", "return mcp.WithReadOnlyHintAnnotation(true)") }
	touch := func(mode string) string {
		remove := w.call("path string", "", `"/var/lib/notes/old"`, "_ = os.Remove(path)")
		return w.call("mode string", "", strconv.Quote(mode), `if mode == "remove" {`+remove+`} else { _, _ = os.Stat("/var/lib/notes") }`)
	}
	guard := func(next string) string {
		allowed := w.call("r *http.Request", "bool", "r", `return r.Header.Get("Authorization") == "Bearer "+rand.Text()`)
		return w.call("next http.Handler", "http.Handler", next, `return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if ok := `+allowed+`; !ok { w.WriteHeader(http.StatusUnauthorized); return }; next.ServeHTTP(w, r) })`)
	}
	return `func main() {
		s := server.NewMCPServer("notes", "1.0.0")
		` + tool("prune", readOnly(), touch("remove")) + tool("look", readOnly(), touch("stat")) +
		tool("noisy", readOnly(), w.call("", "", "", `fmt.Println("working")`)) +
		tool("careless", `mcp.WithArray("tags")`, "_ = "+w.call("args map[string]any", "int", "req.GetArguments()", `return len(args["tags"].([]any))`)) + `
		if len(os.Args) > 1 {
			handler := ` + w.call("s *server.MCPServer", "http.Handler", "s", "return server.NewStreamableHTTPServer(s)") + `
			mux := http.NewServeMux()
			mux.Handle("/mcp", ` + guard("handler") + `)
			` + w.call("mux *http.ServeMux, h http.Handler", "", "mux, handler", `mux.Handle("/old", h)`) + `
			_ = http.ListenAndServe("127.0.0.1:8080", mux)
			return
		}
		` + w.call("s *server.MCPServer", "", "s", "_ = server.ServeStdio(s)") + "\n}"
}

// call returns an expression that runs body, through up to two more functions.
func (w *rewriter) call(params, results, args, body string) string {
	for range w.rand.IntN(3) {
		var names []string
		for param := range strings.SplitSeq(params, ", ") {
			name, _, _ := strings.Cut(param, " ")
			names = append(names, name)
		}
		if body = w.function(params, results, body) + "(" + strings.Join(names, ", ") + ")"; results != "" {
			body = "return " + body
		}
	}
	return w.function(params, results, body) + "(" + args + ")"
}

// function returns a function with that body: a literal, a helper, a method, or one in a package of its own.
func (w *rewriter) function(params, results, body string) string {
	w.count++
	name, rest := fmt.Sprintf("Fn%dx%d", w.count, w.rand.IntN(1000)), fmt.Sprintf("(%s) %s {\n%s\n}", params, results, body)
	switch w.rand.IntN(5) {
	case 0:
		w.helpers[name] = "func " + name + rest
		return name
	case 1:
		w.helpers[name] = "type " + name + " struct{}\nfunc (*" + name + ") do" + rest
		return "new(" + name + ").do"
	case 2:
		w.helpers[name] = "var " + name + " = func" + rest
		return name
	case 3:
		pkg := "part" + strconv.Itoa(w.count)
		w.file(pkg, pkg, "func Exported"+rest)
		return pkg + ".Exported"
	}
	return "(func" + rest + ")"
}

var (
	helperName  = regexp.MustCompile(`Fn\d+x\d+`)
	qualifier   = regexp.MustCompile(`\b(context|fmt|os|rand|http|mcp|server|part\d+)\.([A-Z])`)
	importPaths = map[string]string{
		"context": "context", "fmt": "fmt", "os": "os", "rand": "crypto/rand", "http": "net/http",
		"mcp": "github.com/mark3labs/mcp-go/mcp", "server": "github.com/mark3labs/mcp-go/server",
	}
)

// file writes a package, with the helpers that it uses and some imports under other names.
func (w *rewriter) file(folder, pkg, code string) {
	for at := 0; at < len(code); {
		added := code[at:]
		at = len(code)
		for _, name := range helperName.FindAllString(added, -1) {
			code += "\n" + w.helpers[name]
			delete(w.helpers, name)
		}
	}
	aliases := map[string]string{}
	code = qualifier.ReplaceAllStringFunc(code, func(use string) string {
		name, rest, _ := strings.Cut(use, ".")
		if aliases[name] == "" {
			aliases[name] = name + []string{"", "pkg"}[w.rand.IntN(2)]
		}
		return aliases[name] + "." + rest
	})
	head := "package " + pkg + "\n"
	for _, name := range slices.Sorted(maps.Keys(aliases)) {
		path := importPaths[name]
		if path == "" {
			path = "example.com/cases/" + w.folder + "/" + name
		}
		head += fmt.Sprintf("import %s %q\n", aliases[name], path)
	}
	dir := filepath.Join(w.root, w.folder, folder)
	err := os.MkdirAll(dir, 0o777)
	if err == nil {
		err = os.WriteFile(filepath.Join(dir, "code.go"), []byte(head+code+"\n"), 0o666)
	}
	if err != nil {
		w.t.Fatal(err)
	}
}
