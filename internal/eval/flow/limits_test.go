package flow_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/summary"
)

// program summarises a package that has the given declarations.
func program(t *testing.T, code string) *summary.Package {
	t.Helper()
	return summarise(t, writeModule(t, map[string]string{"go.mod": "module p\n\ngo 1.26\n", "p.go": "package p\n\nimport \"os\"\n" + code}))
}

func writeModule(t *testing.T, files map[string]string) string {
	t.Helper()
	dir := t.TempDir()
	for name, text := range files {
		path := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(text), 0o666)); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

// chain returns functions f0 to fn, of which the last removes a file. In body, NEXT names the next one.
func chain(name string, n int, body string) string {
	var code strings.Builder
	for i := range n {
		fmt.Fprintf(&code, "func %s%d(s string) { %s }\n", name, i, strings.ReplaceAll(body, "NEXT", fmt.Sprint(name, i+1)))
	}
	fmt.Fprintf(&code, "func %s%d(s string) { os.Remove(s) }\n", name, n)
	return code.String()
}

func TestWorkGrowsLinearly(t *testing.T) {
	for name, body := range map[string]string{
		"diamonds":  `NEXT(s); NEXT(os.Getenv(s))`,
		"branches":  `if os.Getenv(s) == "" { NEXT(s) } else { NEXT(s) }`,
		"recursion": `if os.Getenv(s) == "" { FIRST(s) }; NEXT(s); NEXT(s)`,
	} {
		t.Run(name, func(t *testing.T) {
			pkg := program(t, chain("small", 50, strings.ReplaceAll(body, "FIRST", "small0"))+chain("large", 500, strings.ReplaceAll(body, "FIRST", "large0")))
			small, large := run(pkg, pkg.Func("p.small0")), run(pkg, pkg.Func("p.large0"))
			if len(large.Gaps) > 0 || !slices.ContainsFunc(large.Calls, func(c *flow.Call) bool { return c.ID == "os.Remove" }) {
				t.Errorf("the bottom was not reached; %d gaps", len(large.Gaps))
			}
			if large.Steps > 12*small.Steps {
				t.Errorf("ten times the depth took %d steps, against %d", large.Steps, small.Steps)
			}
		})
	}
}

func TestGivingUpLeavesAGap(t *testing.T) {
	pkg := program(t, chain("f", flow.MaxDepth+1, `NEXT(s)`)+`func start() { f0("") }`)
	if gaps := run(pkg, pkg.Func("p.start")).Gaps; len(gaps) == 0 || !gaps[0].Limit {
		t.Errorf("got the gaps %v, want one at a limit", gaps)
	}
}

func TestManyArgumentsBecomeUnknown(t *testing.T) {
	pkg := program(t, chain("f", 40, `NEXT(s + "a"); NEXT(s + "b")`)+`func start() { f0("") }`)
	got := run(pkg, pkg.Func("p.start"))
	if !slices.ContainsFunc(calls(got, "os.Remove"), func(c *flow.Call) bool { return !c.Arg(0).Scalar() }) || got.Steps > 1_000_000 || len(got.Gaps) > 0 {
		t.Errorf("2^40 different arguments took %d steps and left %d gaps, or none stands for the rest", got.Steps, len(got.Gaps))
	}
}

func calls(run *flow.Run, id string) []*flow.Call {
	return slices.DeleteFunc(slices.Clone(run.Calls), func(c *flow.Call) bool { return c.ID != id })
}

// busy declares a function whose loop takes the evaluator some 100,000 steps to unroll.
var busy = `func busy() { for _, s := range []string{` + strings.Repeat(`"a", `, 100) + `} { for _, t := range []string{` +
	strings.Repeat(`"b", `, 100) + `} { os.Getenv(s + t) } } }
`

// Past each budget the evaluator takes a short cut. None may hide the call of os.Remove that lies beyond.
func TestShortCutsHideNoCode(t *testing.T) {
	for name, c := range map[string]struct {
		code    string
		request bool
	}{
		"long goroutine": {code: `func start() { go func() { busy(); last() }() }`},
		"helper seen before": {code: `func call(f func()) { f() }
			func start() { go func() { call(busy); call(last) }() }`},
		"deep recursion": {code: `func down(n int) { if n == 50 { last(); return }; down(n + 1) }
			func start() { down(0) }`},
		"wide recursion": {code: `func down(s string) { if s == "bbbbbbbbbb" { last(); return }; if len(s) < 10 { down(s + "a"); down(s + "b") } }
			func start() { down("") }`},
		"deep argument": {request: true, code: `type a struct{ b *b }; type b struct{ c *c }; type c struct{ d *d }; type d struct{ verb string }
			func do(x *a) { busy(); if x.b.c.d.verb == "delete" { last() } }
			func start() { do(&a{&b{&c{&d{"get"}}}}); do(&a{&b{&c{&d{"delete"}}}}) }`},
		"late element":  {request: true, code: `func start() { for _, s := range []string{` + strings.Repeat(`"a", `, 2000) + `"z"} { if s == "z" { last() } } }`},
		"late function": {request: true, code: `func start() { for _, f := range []func(){` + strings.Repeat(`busy, `, 40) + `last} { f() } }`},
	} {
		t.Run(name, func(t *testing.T) {
			pkg := program(t, busy+"func last() { os.Remove(\"x\") }\n"+c.code)
			m := machine(pkg)
			start := func() { m.Call(m.FuncValue(pkg.Func("p.start"))) }
			got := m.Start(func() {})
			if c.request {
				got = m.Serve(got.Cond, start)
			} else {
				got = m.Start(start)
			}
			if len(calls(got, "os.Remove")) == 0 || len(got.Gaps) > 0 {
				t.Errorf("os.Remove was not reached; %d gaps", len(got.Gaps))
			}
			if got.Steps > 60_000 {
				t.Errorf("took %d steps, so no short cut", got.Steps)
			}
		})
	}
}

func TestReuseHeedsTheContext(t *testing.T) {
	pkg := program(t, `import "context"
		type key struct{}
		`+busy+`func send(ctx context.Context) { busy(); os.Remove(ctx.Value(key{}).(string)) }
		func start(ctx context.Context, token string) { send(ctx); send(context.WithValue(ctx, key{}, token)) }`)
	m := machine(pkg)
	got := m.Serve(m.Start(func() {}).Cond, func() {
		m.Call(m.FuncValue(pkg.Func("p.start")), m.Unknown(nil, "ctx", 0), m.Unknown(nil, "token", flow.FromCredential))
	})
	if !slices.ContainsFunc(calls(got, "os.Remove"), func(c *flow.Call) bool { return c.Arg(0).Has(flow.FromCredential) }) {
		t.Error("the second call was taken for the first, and the token was lost")
	}
}

func TestHookBelongsToTheCodeThatSetIt(t *testing.T) {
	pkg := program(t, `import "sync"
		type pool struct{}
		func (pool) grow() any { return os.Remove("x") }
		func start() { _ = &sync.Pool{New: pool{}.grow} }`)
	m := machine(pkg)
	removes := calls(m.Serve(m.Start(func() {}).Cond, func() { m.Call(m.FuncValue(pkg.Func("p.start"))) }), "os.Remove")
	if len(removes) != 1 || removes[0].Stack()[0].Func.Name != "start" || !removes[0].Frame.Site.Pos().IsValid() {
		t.Errorf("got %d calls, or one without a way to it", len(removes))
	}
}

func TestOneToolDoesNotHideTheTokenFromTheNext(t *testing.T) {
	pkg := program(t, `import "context"
		type key struct{}
		func put(ctx context.Context, s string) { context.WithValue(ctx, key{}, s) }
		func use(ctx context.Context) { os.Remove(ctx.Value(key{}).(string)) }`)
	m := machine(pkg)
	when := m.Start(func() {}).Cond
	put := func(label flow.Label) {
		m.Call(m.FuncValue(pkg.Func("p.put")), m.Unknown(nil, "ctx", 0), m.Unknown(nil, "", label))
	}
	m.Serve(when, func() { put(flow.FromCredential) })
	m.Serve(when, func() { put(0) })
	m.Serve(when, func() { m.WatchOnly(flow.FromViewer); put(flow.FromCredential); put(flow.FromInput) })
	got := calls(m.Serve(when, func() { m.Call(m.FuncValue(pkg.Func("p.use"))) }), "os.Remove")[0].Arg(0)
	if !got.Has(flow.FromCredential) || got.Has(flow.FromInput) {
		t.Errorf("got %s with labels %b, want the token and no other tool's input", got.Describe(2), got.Labels())
	}
}

func TestLongGoroutineShowsItsOwnPrints(t *testing.T) {
	pkg := program(t, `import "fmt"
		`+busy+`func say() { fmt.Println(os.Args) }
		func start() { say(); go func() { busy(); say(); say() }() }`)
	if got := calls(run(pkg, pkg.Func("p.start")), "fmt.Println"); len(got) < 2 || got[1].Stack()[1].How != flow.Spawned {
		t.Errorf("got %d prints, want one before the goroutine and then one in it", len(got))
	}
}
