package main

import (
	"bytes"
	"go/parser"
	"go/token"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func TestFigures(t *testing.T) {
	if got := combine([]sample{{9, 1}, {1, 7}, {2, 3}}); got != (sample{2, 7}) {
		t.Errorf("odd: got %v", got)
	}
	if got := combine([]sample{{4, 1}, {2, 1}}); got.wall != 3 {
		t.Errorf("even: got %v", got)
	}
	got := best([]profile{{[4]time.Duration{1, 5, 1, 5}, 9}, {[4]time.Duration{2, 4, 2, 4}, 8}})
	if want := (profile{[4]time.Duration{1, 4, 1, 4}, 8}); got != want {
		t.Errorf("best: got %v, want %v", got, want)
	}
}

func TestSyntheticServersCompile(t *testing.T) {
	for _, s := range []shape{{7, 4, 3, true, true}, {1, 2, 1, false, false}} {
		dir := t.TempDir()
		if err := generate(t.Context(), dir, s); err != nil {
			t.Fatal(err)
		}
		if _, err := goOutput(t.Context(), dir, "build", "./..."); err != nil {
			t.Errorf("%+v: %v", s, err)
		}
		if generate(t.Context(), dir, s) == nil {
			t.Error("a second server overwrote the first")
		}
	}
}

func TestFindBody(t *testing.T) {
	const src = `package p
func F() { a() }
func (*T[X]) F() { b(func() { c(func() { d() }) }, func() { e() }) }`
	file, err := parser.ParseFile(token.NewFileSet(), "", src, 0)
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]string{"F": "a", "T.F": "b", "T.F$1": "c", "T.F$1$1": "d", "T.F$2": "e", "T.F$3": "", "G$1": ""} {
		got := ""
		if body := findBody(file, name); body != nil {
			got = src[body.List[0].Pos()-file.FileStart:][:1]
		}
		if got != want {
			t.Errorf("%s starts with %q, want %q", name, got, want)
		}
	}
}

func TestProfileEditsOnlyACopy(t *testing.T) {
	source := t.TempDir()
	files := map[string]string{"go.mod": "module m\ngo 1.26\n", "a.go": "package m\nimport _ \"m/b\"\n", "b/b.go": "package b\nfunc Wrap() {}\nfunc Handle() { print() }\n"}
	for name, text := range files {
		name = filepath.Join(source, name)
		if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	var out bytes.Buffer
	b := &bench{out: &out, log: io.Discard, scratch: t.TempDir(), runs: 2, patience: time.Hour}
	p, err := openProject(t.Context(), source, ".", filepath.Join(b.scratch, "project"))
	if err != nil {
		t.Fatal(err)
	}
	if p.chooseHandler(t.Context(), []tool{{Name: "unresolved"}}) == nil {
		t.Error("a tool with no handler was chosen")
	}
	if err := p.chooseHandler(t.Context(), []tool{{Handler: "m/b.Wrap"}, {Handler: "m/b.Wrap"}, {Handler: "m/b.Handle"}}); err != nil {
		t.Fatal(err)
	}
	if _, err := b.profile(t.Context(), p, "go vet", goVet...); err != nil || !strings.HasPrefix(out.String(), "| go vet | ") {
		t.Fatalf("printed %q; error: %v", &out, err)
	}
	edited, _ := os.ReadFile(filepath.Join(p.dir, "b/b.go"))
	if !bytes.Contains(edited, []byte("Handle() {\n\tprintln(2);\n\tprintln(1); print() }")) || bytes.Count(edited, []byte("func BenchEdit")) != 2 {
		t.Errorf("the handler's file is now:\n%s", edited)
	}
	if original, _ := os.ReadFile(filepath.Join(source, "b/b.go")); string(original) != files["b/b.go"] {
		t.Errorf("the original is now:\n%s", original)
	}
	if _, err := b.profile(t.Context(), p, "broken", "go", "no-such-command"); err == nil {
		t.Error("a failed run was timed")
	}
}
