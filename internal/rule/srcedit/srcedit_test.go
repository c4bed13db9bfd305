package srcedit_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/mcplint/mcplint/internal/rule/finding"
	"github.com/mcplint/mcplint/internal/rule/srcedit"
	"github.com/mcplint/mcplint/internal/summary"
)

// save writes src without its "@" and returns the position of that mark.
func save(t *testing.T, src string) summary.Position {
	t.Helper()
	before, after, _ := strings.Cut(src, "@")
	name := filepath.Join(t.TempDir(), "a.go")
	if err := os.WriteFile(name, []byte(before+after), 0o600); err != nil {
		t.Fatal(err)
	}
	return summary.Position{File: name, Line: strings.Count(before, "\n") + 1, Col: len(before) - strings.LastIndex(before, "\n")}
}

func TestEdits(t *testing.T) {
	set := func(p srcedit.Place) *finding.Edit { return p.SetField("Spec", "B", "true") }
	add := func(p srcedit.Place) *finding.Edit { return p.AddArg("f", "x") }
	tag := func(p srcedit.Place) *finding.Edit { return p.SetTag(`json:"a"`) }
	cases := []struct {
		name, src, want string
		edit            func(srcedit.Place) *finding.Edit
	}{
		{"empty literal", "var _ = @c.Spec{}", "var _ = c.Spec{B: true}", set},
		{"one line", "var _ = @&Spec{A: 1}", "var _ = &Spec{A: 1, B: true}", set},
		{"own line", "var _ = Spec{\n\t@A: 1, // a\n}", "var _ = Spec{\n\tA: 1, // a\n\tB: true,\n}", set},
		{"after a raw string", "var _ = @Spec{A: `a\nb`}", "var _ = Spec{A: `a\nb`, B: true}", set},
		{"stated field", "var _ = @f(1, Spec{B: false})", "var _ = f(1, Spec{B: true})", set},
		{"type left out", "var _ = []Spec{@{A: 1}}", "var _ = []Spec{{A: 1, B: true}}", set},
		{"no keys", "var _ = @Spec{1, false}", "", set},
		{"another type", "var _ = @Other{}", "", set},
		{"inside a closure", "var _ = Spec{A: func() { @g() }}", "", set},
		{"argument", "var _ = @p.f[int](1).g()", "var _ = p.f[int](1, x).g()", add},
		{"argument on its own line", "var _ = f(\n\t@g(),\n)", "var _ = f(\n\tg(),\n\tx,\n)", add},
		{"spread", "var _ = @f(a...)", "", add},
		{"expression", "var _ = f(@a.b(1), 2)", "var _ = f(x, 2)", func(p srcedit.Place) *finding.Edit { return p.Replace(p.Expr(), "x") }},
		{"no expression", "@var _ = 1", "", func(p srcedit.Place) *finding.Edit { return p.Replace(p.Expr(), "x") }},
		{"new tag", "type T struct{ @A int }", "type T struct{ A int `json:\"a\"` }", tag},
		{"old tag", "type T struct{ @A int \"x\" }", "type T struct{ A int `json:\"a\"` }", tag},
		{"shared tag", "type T struct{ @A, B int }", "", tag},
		{"syntax error", "var _ = @Spec{", "", set},
	}
	savings := map[string]func(string) string{
		"plain":   func(src string) string { return "package p\n" + src + "\n" },
		"windows": func(src string) string { return strings.ReplaceAll("\ufeffpackage p; "+src+"\n", "\n", "\r\n") },
	}
	for _, c := range cases {
		for how, saved := range savings {
			t.Run(c.name+"/"+how, func(t *testing.T) {
				edit := c.edit(new(srcedit.Files).At(save(t, saved(c.src))))
				if (edit == nil) != (c.want == "") {
					t.Fatalf("edit = %+v, want %q", edit, c.want)
				}
				src := strings.Replace(saved(c.src), "@", "", 1)
				if edit != nil && src[:edit.Start]+edit.Text+src[edit.End:] != saved(c.want) {
					t.Errorf("edit %+v does not give %q", edit, saved(c.want))
				}
			})
		}
	}
}

func TestQualifier(t *testing.T) {
	place := new(srcedit.Files).At(save(t, `@package p; import ("a/v2"; x "b"; . "c"; _ "d")`))
	for path, want := range map[string]string{"a/v2": "a.", "b": "x.", "c": "", "d": "none", "e": "none"} {
		got, ok := place.Qualifier(path, "a")
		if !ok {
			got = "none"
		}
		if got != want {
			t.Errorf("Qualifier(%q) = %q, want %q", path, got, want)
		}
	}
}

func TestAllows(t *testing.T) {
	pos := save(t, "@package p")
	if err := os.WriteFile(filepath.Join(filepath.Dir(pos.File), "go.mod"), []byte("module p\ngo 1.25.3\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	if place := new(srcedit.Files).At(pos); !place.Allows("go1.25") || place.Allows("go1.26") {
		t.Error("go.mod's version is not the limit")
	}
	if !new(srcedit.Files).At(save(t, "//go:build go1.26\n\n@package p")).Allows("go1.26") {
		t.Error("the build constraint does not count")
	}
}

func TestFixNeedsEveryEditInTheFindingsFile(t *testing.T) {
	pos, here := summary.Position{File: "a.go"}, &finding.Edit{File: "a.go"}
	if srcedit.Fix(pos, "", here) == nil || srcedit.Fix(pos, "", here, nil) != nil || srcedit.Fix(pos, "", &finding.Edit{File: "b.go"}) != nil {
		t.Error("wrong edits accepted or refused")
	}
}
