package flow_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
)

// A generated program has a start-up function and two handlers, which share package variables.
// In the grammar, $NAME stands for one of the forms of NAME, # for the program's number, and @ for a new number.
var grammar = map[string][]string{
	"WORD":   {`"a"`, `"b"`, `"c"`, `""`},
	"TEXT":   {`$WORD`, `$WORD`, `$WORD`, `$text`, `$text`, `$text`, `probe.Text()`, `m[$TEXT]`, `gm#[$WORD]`, `first($LIST)`, `pick#($TEST, $TEXT, $WORD)`, `t.get()`},
	"text":   {`s`, `s`, `s2`, `t.S`, `p.S`, `gs#`, `gp#.S`, `gt#.S`, `arr[n&1]`},
	"flag":   {`b`, `b`, `t.B`, `p.B`, `gb#`, `gp#.B`, `gt#.B`},
	"LIST":   {`l`, `l`, `l`, `gl#`, `probe.List()`, `[]string{$WORD, $TEXT}`},
	"func":   {`f`, `f`, `t.F`, `gf#`, `gp#.F`},
	"FUNC":   {`func() { $SEE }`, `func() { $SET }`, `one#`, `two#`, `$func`, `eraser#{$TEXT}.Do`},
	"DOER":   {`eraser#{$TEXT}`, `idler#{}`, `d`, `gd#`},
	"STRUCT": {`T#{B: $TEST, S: $TEXT, F: one#}`, `T#{F: two#}`, `t`, `*p`, `gt#`},
	"TEST": {
		`probe.Flip()`, `probe.Flip()`, `$flag`, `$flag`, `!$flag`, `$TEXT == $WORD`, `$text != $text`, `n == 1`, `n > 1`, `u == 0`, `len($LIST) > 1`,
		`len(m) == 0`, `has(m, $TEXT)`, `slices.Contains($LIST, $WORD)`, `($TEST && $TEST)`, `($TEST || $TEST)`, `err != nil`, `errors.Is(err, errGone)`, `acc == "aa"`,
	},
	"SEE": {`probe.See(@, $TEXT)`, `probe.See(@, $text)`, `probe.See(@, $TEST)`, `probe.See(@, n)`, `probe.See(@, u)`, `if $TEST { probe.See(@, 0) }`, `call($func)`, `d.Do()`, `gd#.Do()`},
	"SET": {
		`$text = $TEXT`, `$text = $TEXT`, `$text = $WORD`, `$flag = $TEST`, `$flag = true`, `n++`, `n = len($LIST)`, `u += 128`, `u = uint8(n + 255)`, `acc += "a"`,
		`l = append(slices.Clip(l), $TEXT); probe.Spend()`, `l = $LIST`, `gl# = []string{$WORD}`, `m[$TEXT] = $TEXT`, `gm#[$WORD] = $WORD`, `delete(m, $TEXT)`, `$func = $FUNC`,
		`d = $DOER`, `gd# = $DOER`, `t = $STRUCT`, `*p = $STRUCT`, `gt# = $STRUCT`, `*gp# = $STRUCT`, `p = &T#{S: $TEXT, F: one#}`, `gp# = &T#{S: $WORD, F: two#}`, `p.set($TEXT)`, `gp#.set($WORD)`,
	},
	"BLOCK": {`$STEP`, `$STEP; $STEP`, `$SEE; $STEP`, `$STEP; $SET`},
	"STEP":  {`$SEE`, `$SET`, `$SET`, `$FORM`, `$FORM`},
	"BODY":  {`$BLOCK`, `$SEE; $SET`, `$SEE; if $TEST { break }; $SET`, `if $TEST { $SET; continue }; $BLOCK`},
}

// forms are the kinds of statement that the evaluator has to account for. A program uses a few.
var forms = map[string][]string{
	"branch": {`if $TEST { $BLOCK }`, `if $TEST { $BLOCK } else { $BLOCK }`, `switch $text { case "a": $BLOCK; case "b": $SET; default: $SEE }`},
	"loop": {
		`for probe.Again() { $BODY }`, `for _, s2 = range $LIST { $BODY }`, `for n = range $LIST { $BODY }`, `for n = range len($LIST) { $BODY }`, `for range 2 { $BODY }`,
		`for s2, s = range maps.Clone(m) { $BODY }`, `for { if !probe.Again() { break }; $BODY }`, `for i, k := 0, len(l); i < k; i++ { n = i; $BODY }`,
		`l@: for probe.Again() { for _, s2 = range $LIST { if $TEST { continue l& }; $BODY }; $SET }`,
	},
	"defer": {
		`b = func() (r bool) { defer func() { r = $TEST }(); return false }()`, `func() { defer func() { $BLOCK }(); $BLOCK }()`,
		`err = func() (e error) { defer func() { if $TEST { e = nil } }(); if $TEST { return errGone }; $SET; return nil }()`,
		`_ = func() error { defer func() { $SEE }(); if $TEST { return errGone }; $SET; return nil }()`,
	},
	"recover": {
		`func() { defer func() { _ = recover() }(); $SET; probe.Risk(); $SET }()`, `if try(func() { if $TEST { panic("x") }; $SET }) != nil { $BLOCK }`,
		`s = func() (r string) { defer func() { if recover() != nil { $SET } }(); r = $WORD; probe.Risk(); return $TEXT }()`,
	},
	"error": {
		`err = p.fill($TEXT)`, `_ = gp#.fill($WORD)`, `s, err = fetch#($TEST, $TEXT)`, `if s, err = fetch#($TEST, $TEXT); err != nil { $SEE }`,
		`if err = p.fill($TEXT); err != nil { $SEE } else { $SEE }`, `err = fmt.Errorf("%w", errGone)`, `err = fmt.Errorf("%v", errGone)`,
		`_ = func() error { if e := p.fill($WORD); e != nil { $SEE; return e }; $SEE; return nil }()`, `err = forgive(err)`,
	},
	"goroutine": {
		`{ done := make(chan bool); go func() { defer close(done); $BLOCK }(); <-done }`, `{ var wg sync.WaitGroup; wg.Go(func() { $BLOCK }); wg.Wait() }`,
		`{ start, done := make(chan bool), make(chan bool); go func() { <-start; $BLOCK; done <- true }(); $SET; start <- true; <-done }`,
	},
	"channel": {
		`{ c := make(chan string, 1); c <- $TEXT; s = <-c }`, `{ c := make(chan func(), 1); c <- $FUNC; call(<-c) }`,
		`{ c := make(chan bool, 1); if probe.Flip() { c <- $TEST }; select { case b = <-c: $SET; default: $SEE } }`,
		`{ c := make(chan string, 1); if probe.Flip() { c <- $WORD }; select { case s = <-c: case <-probe.After(): $SET } }`,
		`{ c := make(chan string, 1); if probe.Flip() { c <- $WORD }; close(c); s = <-c }`, `jobs# <- one#; <-acks#`, `kicks# <- true; <-acks#`,
	},
	"container": {
		`clear(m)`, `clear(l)`, `clear(gm#)`, `slices.Sort(l)`, `slices.Reverse(l)`, `sort.Slice(l, func(i, j int) bool { return l[i] > l[j] })`, `l = slices.Sorted(maps.Keys(m))`,
		`slices.SortFunc(l, func(x, y string) int { probe.See(@, x); return len(x) - len(y) })`, `if len(l) > 0 { l[0] = $TEXT }`, `if len(l) > 1 { l = l[1:] }`,
		`copy(l, $LIST)`, `l = slices.Clone($LIST)`, `m = map[string]string{$WORD: $TEXT}`, `maps.DeleteFunc(m, func(k, _ string) bool { return k == "a" })`,
	},
	"library": {
		`fmt.Sscan(probe.Text(), &$text)`, `json.Unmarshal(probe.JSON(), p)`, `json.Unmarshal(probe.JSON(), &gt#)`, `json.Unmarshal(probe.JSON(), &m)`, `probe.Fill(&$flag)`,
		`fmt.Fprint(eraser#{$TEXT}, "x")`, `io.Copy(eraser#{$TEXT}, strings.NewReader("x"))`, `json.Marshal([]eraser#{{$TEXT}})`, `_ = fmt.Sprint(eraser#{$TEXT})`,
		`(&http.Client{Transport: eraser#{$TEXT}}).Get("http://127.0.0.1/")`, `gw#.WriteString("x"); gw#.Flush()`,
	},
	"callback": {
		`probe.Each(func() { $BLOCK })`, `b = slices.ContainsFunc($LIST, func(x string) bool { $SEE; $SET; return x == "b" })`,
		`l = slices.Collect(func(yield func(string) bool) { $SEE; for probe.Again() && yield($TEXT) { $SET } })`, `for s2 = range slices.Values($LIST) { $BODY }`,
		`for s2 = range probe.Words() { $BODY }`, `{ var once sync.Once; for probe.Again() { once.Do(func() { $SET }); $SEE } }`,
	},
	"shared": {
		`gsm#.Store("k", $FUNC)`, `if v, ok := gsm#.Load("k"); ok { call(v.(func())) }`, `gat#.Store(&T#{S: $WORD})`, `if v := gat#.Load(); v != nil { probe.See(@, v.S) }`,
		`{ c := context.WithValue(context.Background(), key#{}, $TEXT); _ = context.WithValue(c, key#{}, $WORD); s = c.Value(key#{}).(string) }`,
	},
	"repeat": {
		`for range make([]int, 4) { costly#(p, $TEST); $SET }`, `for range make([]int, 4) { if $TEST { costly#(gp#, true) }; gp#.S = $WORD; gp#.B = $TEST }`,
		`for range make([]int, 4) { q := &T#{B: true, S: $WORD}; costly#(q, true); s = q.S }`, `costly#(p, true); costly#(p, true); $SET; costly#(p, true); costly#(p, $TEST)`,
		`p = make#($WORD); p = make#("a"); p.S = "b"; p = make#("a"); p = make#("a")`, `down#(p, n)`, `down#(gp#, len(probe.Text()))`, `s = tidy#(probe.Text(), $TEST)`,
	},
}

const prelude = `package programs

import ("bufio"; "context"; "encoding/json"; "errors"; "fmt"; "io"; "maps"; "net/http"; "slices"; "sort"; "strings"; "sync"; "sync/atomic"; "example.com/probe")

var _ = []any{context.Background, json.Marshal, fmt.Sprint, io.Copy, maps.Keys[map[int]int], slices.Sort[[]int], sort.Strings, strings.Cut, http.NewRequest, bufio.NewWriter, atomic.AddInt32, sync.OnceFunc}
var errGone = errors.New("gone")

func first(l []string) string { if len(l) == 0 { return "none" }; return l[0] }
func has(m map[string]string, k string) bool { _, ok := m[k]; return ok }
func call(f func()) { if f != nil && probe.Again() { f() } }
func forgive(err error) error { if errors.Is(err, errGone) { return nil }; return err }
func try(f func()) (err error) { defer func() { if recover() != nil { err = errGone } }(); f(); return nil }
`

// declarations are those that a program may need, by the name that shows that it does.
var declarations = [][2]string{
	{"costly#", `func costly#(p *T#, x bool) { busy(); if x && p.B { probe.See(@, p.S) }; if p.S == "c" { p.S = "a" } }`},
	{"make#", `func make#(s string) *T# { busy(); return &T#{S: s, F: one#} }`},
	{"down#", `func down#(p *T#, n int) { if n > 0 && probe.Again() { p.S = "b"; down#(p, n-1); probe.See(@, p.S); p.S = "c" } }`},
	{"tidy#", `func tidy#(s string, x bool) string { if x { probe.See(@, s) }; ` + strings.Repeat(`if strings.HasPrefix(s, "z") { s = s[1:] }; `, 16) + `return s }`},
	{"fetch#", `func fetch#(x bool, s string) (string, error) { if x { return "b", errGone }; return s, nil }`},
	{"pick#", `func pick#(x bool, a, b string) string { if x { return a }; return b }`},
	{".fill(", `func (t *T#) fill(s string) error { t.B = false; if probe.Flip() { return errGone }; t.S, t.B = s, true; return nil }`},
	{".set(", `func (t *T#) set(s string) { t.S = s }`},
	{".get(", `func (t T#) get() string { return t.S }`},
	{"acks#", `var jobs#, kicks#, acks# = make(chan func()), make(chan bool), make(chan bool)
		func init() { go func() { for job := range jobs# { job(); acks# <- true } }(); go func() { for { <-kicks#; probe.See(@, gs#); acks# <- true } }() }`},
	{"gsm#", `var gsm# sync.Map`}, {"gat#", `var gat# atomic.Pointer[T#]`}, {"key#", `type key# struct{}`}, {"gw#", `var gw# = bufio.NewWriter(eraser#{"a"})`},
	{"Transport", `func (e eraser#) RoundTrip(*http.Request) (*http.Response, error) { probe.See(@, e.s); return nil, errGone }`},
	{"Marshal(", `func (e eraser#) MarshalJSON() ([]byte, error) { probe.See(@, e.s); return []byte("1"), nil }`},
	{"Sprint(", `func (e eraser#) String() string { probe.See(@, e.s); return "" }`},
	{"", `type T# struct { B bool; S string; F func() ` + "`json:\"-\"`" + ` }
		type eraser# struct{ s string }
		type idler# struct{}
		func (e eraser#) Do() { probe.See(@, e.s) }
		func (e eraser#) Write(b []byte) (int, error) { probe.See(@, e.s); return len(b), nil }
		func (idler#) Do() {}
		func one#() { probe.See(@, 1) }
		func two#() { probe.See(@, 2) }
		var gb#, gs#, gf#, gl#, gm#, gp#, gt# = false, "a", func() {}, []string{"a"}, map[string]string{"a": "b"}, &T#{S: "a"}, T#{S: "a"}
		var gd# interface{ Do() } = idler#{}`},
}

var busyFunc = "func busy() { for range []int{" + strings.Repeat("0, ", 100) + "} { probe.Text() } }\n"

const handler = `func %s#(probe.Request) {
	b, n, u, s, s2, acc, arr, l, m, t, p := false, 0, uint8(128), "a", "b", "", [2]string{"a", "b"}, []string{"b", "a"}, map[string]string{"a": "c"}, T#{S: "c"}, &T#{S: "b"}
	var err error; var f func(); var d interface{ Do() } = idler#{}
	%s
	_, _, _, _, _, _, _, _, _, _, _, _, _, _ = b, n, u, s, s2, acc, arr, l, m, t, p, err, f, d
}
`

const seeAll = `probe.See(@, s); probe.See(@, s2); probe.See(@, b); probe.See(@, n); probe.See(@, p.S); probe.See(@, t.S); probe.See(@, first(l))
	probe.See(@, m["a"]); probe.See(@, err == nil); probe.See(@, gs#); probe.See(@, gp#.S); probe.See(@, gt#.S); probe.See(@, gm#["a"]); call(f); call(gf#)`

var handlers = []string{"Start", "A", "B"}

type generator struct {
	*rand.Rand
	forms   []string
	numbers *int // given out so far, in all programs of the package
}

var symbol = regexp.MustCompile(`\$[A-Za-z]+`)

// generate returns the source of a program. The same seed gives the same program.
func generate(seed int, kinds []string, numbers *int) string {
	g := generator{Rand: rand.New(rand.NewPCG(uint64(seed), 0)), numbers: numbers}
	for range 3 {
		g.forms = append(g.forms, forms[kinds[g.IntN(len(kinds))]]...)
	}
	code := fmt.Sprintf(handler, "Start", g.expand("$SET\n$FORM\n$SEE", 3))
	code += fmt.Sprintf(handler, "A", g.expand("$STEP\n$FORM\n$STEP\n$FORM\n$SEE\n$SEE\n"+seeAll, 4))
	code += fmt.Sprintf(handler, "B", g.expand("$FORM\n$SEE\n$SET\n$FORM\n"+seeAll, 4))
	for _, declaration := range declarations {
		if strings.Contains(code, declaration[0]) {
			code += g.number(declaration[1]) + "\n"
		}
	}
	return strings.ReplaceAll(code, "#", fmt.Sprint(seed))
}

func (g generator) expand(text string, depth int) string {
	return symbol.ReplaceAllStringFunc(g.number(text), func(name string) string {
		options := grammar[name[1:]]
		switch {
		case name == "$FORM" && depth < 2:
			options = grammar["SET"]
		case name == "$FORM":
			options = g.forms
		case depth < -1 && name != "$WORD":
			options = options[:1]
		}
		return g.expand(options[g.IntN(len(options))], depth-1)
	})
}

func (g generator) number(text string) string {
	for strings.Contains(text, "@") {
		*g.numbers++
		text = strings.Replace(strings.Replace(text, "l&", fmt.Sprint("l", *g.numbers), 1), "@", fmt.Sprint(*g.numbers), 1)
	}
	return text
}
