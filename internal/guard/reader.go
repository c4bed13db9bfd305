package guard

import (
	"cmp"
	"go/token"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/bdd"
	"github.com/mcplint/mcplint/internal/flow"
	"github.com/mcplint/mcplint/internal/summary"
)

// A reader turns conditions into formulas, for one kind of caller.
type reader struct {
	*logic
	steps map[*flow.Cond]bdd.Formula
	zeros map[*flow.Value]bdd.Formula
	step  *flow.Cond // that is being read
}

func newReader(l *logic) *reader {
	r := &reader{logic: l, steps: map[*flow.Cond]bdd.Formula{}, zeros: map[*flow.Value]bdd.Formula{}}
	for _, run := range l.Runs {
		r.steps[run.Cond] = bdd.True // the request is made
	}
	return r
}

// arrives returns when the caller gets to the place in question.
func (r *reader) arrives() bdd.Formula {
	f := bdd.False
	for _, site := range r.Arrivals {
		if r.Call != nil && r.Call.Alone {
			f = bdd.True
			break
		}
		f = r.Or(f, r.holds(site.Cond))
	}
	if call := r.Call; call != nil && call.Work != nil {
		f = r.And(f, r.holds(call.Work))
	} else if call != nil {
		succeeds := r.over(call.Returns.Nth(0), func(result *flow.Value) bdd.Formula { return bdd.Of(!call.Failed(result)) })
		f = r.And(f, r.And(succeeds, r.zero(call.Returns.Nth(1))))
	}
	return f
}

func (r *reader) holds(c *flow.Cond) bdd.Formula {
	for _, run := range r.Runs {
		if (r.detached || r.Call != nil && r.Call.Alone) && flow.Common(c, run.Cond) == run.Cond {
			return r.below(c, run.Cond)
		}
	}
	return r.below(c, nil)
}

// below returns when c holds, given that outer does.
func (r *reader) below(c, outer *flow.Cond) bdd.Formula {
	if outer != nil {
		outer = flow.Common(c, outer)
	}
	var chain []*flow.Cond
	for ; c != outer && c.Parent != nil; c = c.Parent {
		chain = append(chain, c)
	}
	f := bdd.True
	for _, step := range slices.Backward(chain) {
		if f = r.And(f, r.takes(step)); f == bdd.False {
			break
		}
	}
	return f
}

// takes returns when the last test of c comes out as c says.
func (r *reader) takes(c *flow.Cond) bdd.Formula {
	f, ok := r.steps[c]
	if ok || r.Full() {
		return f
	}
	outer := r.step
	if c.Frame != nil || outer == nil {
		r.step = c
	}
	switch aside := r.focus != nil && !r.focus.matters(c); {
	case aside && r.focus.taken(c):
		f = bdd.Of(c.Holds)
	case aside && c.Other() != nil && r.focus.taken(c.Other()):
		f = bdd.Of(!c.Holds)
	case aside && c.Test.Kind != flow.Reached:
		f = r.atom(atomKey{subject: c.Test, test: "aside"}, func() *atom { return &atom{class: ofRequest, subject: c.Test, step: r.step} })
	case c.Test.Kind == flow.Reached:
		for _, alt := range c.Test.Alts {
			f = r.Or(f, r.below(alt.When, c.Parent))
		}
	default:
		f = r.truth(c.Test)
	}
	if !c.Holds {
		f = r.Not(f)
	}
	r.step, r.steps[c] = outer, f
	return f
}

// over asks about each value that v may be.
func (r *reader) over(v *flow.Value, ask func(*flow.Value) bdd.Formula) bdd.Formula {
	if r.focus != nil {
		v = cmp.Or(r.focus.settingIn(v), v)
	}
	if v.Kind != flow.Choice {
		return ask(v)
	}
	// Each test is read just before the value that it selects, which keeps the formula small.
	top, f, otherwise := topOf(v), bdd.False, bdd.True
	for i, alt := range v.Alts {
		when := otherwise
		if i < len(v.Alts)-1 {
			when = r.And(when, r.And(r.below(alt.When, top), r.carried(alt.Value)))
		}
		if when != bdd.False {
			f, otherwise = r.Or(f, r.And(when, r.over(alt.Value, ask))), r.Without(otherwise, when)
		}
	}
	return f
}

// carried returns when the request's context holds v, for a value that a tool has found there.
func (r *reader) carried(v *flow.Value) bdd.Formula {
	if r.Call == nil || v.Kind == flow.Zero {
		return bdd.True
	}
	f, stored := bdd.False, false
	for _, store := range r.Stores {
		if v == store.Value || v == store.Value.Unbox() && !v.Symbolic() {
			f, stored = r.Or(f, r.holds(store.Cond)), true
		}
	}
	return r.Or(f, bdd.Of(!stored))
}

func (r *reader) truth(v *flow.Value) bdd.Formula { return r.Not(r.zero(v)) }

// zero returns when v is false, empty, nil or 0.
func (r *reader) zero(v *flow.Value) bdd.Formula {
	f, ok := r.zeros[v]
	if !ok {
		f = r.over(v, r.zeroLeaf)
		r.zeros[v] = f
	}
	return f
}

func (r *reader) zeroLeaf(v *flow.Value) bdd.Formula {
	switch {
	case v.Kind == flow.Bool && v.Soft && len(v.Args) > 0 && (!r.wary || v.Op == token.NOT || slices.ContainsFunc(v.Args, isLength)):
		return r.Not(r.operation(v))
	case isLength(v):
		return r.zero(v.Args[0])
	case v.Scalar() && v.Soft && r.wary:
		return r.atom(atomKey{subject: v}, func() *atom { return &atom{class: ofUnknown, subject: v, step: r.step} })
	case v.Scalar():
		return bdd.Of(v.Text == "" && v.Int == 0)
	case v.Kind == flow.List:
		return r.emptyList(v)
	case v.Kind == flow.Concat:
		f := bdd.True
		for _, part := range v.Args {
			f = r.And(f, r.zero(part))
		}
		return f
	case !v.Symbolic() || v.NonNil || v.Kind == flow.Global && isError(v):
		return bdd.False
	}
	switch v.Kind {
	case flow.Operation:
		return r.Not(r.operation(v))
	case flow.Cast:
		return r.zero(v.Args[0])
	case flow.HasType:
		return r.Or(r.zero(v.Args[0]), r.Not(r.leaf(v, nil, "type")))
	case flow.Element:
		// Splitting an empty string gives one empty element.
		if call := v.Args[0].From(); call != nil && call.ID == "strings.Split" && !isCredential(v) {
			return r.zero(call.Arg(0))
		}
	case flow.Result:
		if f, ok := r.predicate(v); ok {
			return r.Not(f)
		}
		if from, ok := sameEmptiness(v); ok {
			return r.zero(from)
		}
	}
	return r.leaf(v, nil, "")
}

// isLength reports whether v is the length of Args[0], which is not known or is a list that may lack some items.
func isLength(v *flow.Value) bool {
	return v.Kind == flow.Length || v.Kind == flow.Int && v.Soft && len(v.Args) == 1
}

// emptyList returns when a list has no elements. One that is parsed from a setting is empty when that is.
func (r *reader) emptyList(list *flow.Value) bdd.Formula {
	f := bdd.True
	for _, item := range r.end.Additions(list) {
		source := r.end.Find(item.Value, func(v *flow.Value) bool { return v.Symbolic() && r.settingName(v) != "" })
		if source == nil {
			f = r.Without(f, r.below(item.When, r.end.Cond))
		} else {
			f = r.And(f, r.zero(source))
		}
	}
	return f
}

// sameEmptiness returns the argument of a call whose result is empty when that is.
func sameEmptiness(v *flow.Value) (*flow.Value, bool) {
	switch v.Call.ID {
	case "strings.TrimSpace", "bytes.TrimSpace", "strings.ToLower", "strings.ToUpper", "strings.Fields", "strconv.ParseBool", "strconv.Atoi":
		return v.Call.Arg(0), v.Int == 0
	case "strings.TrimPrefix", "strings.TrimSuffix", "strings.Trim", "strings.TrimRight":
		return v.Call.Arg(0), !isCredential(v)
	}
	return nil, false
}

// leaf returns the atom that v is zero or, if test is not empty, passes that test with other.
func (r *reader) leaf(v, other *flow.Value, test string) bdd.Formula {
	values := []*flow.Value{v}
	key := atomKey{subject: v, test: test}
	if other != nil && other.Scalar() {
		key.test += other.Describe(0)
	} else if other != nil {
		key.other, values = other, append(values, other)
	}
	if f, ok := r.byKey[key]; ok && !slices.ContainsFunc(values, isCredential) {
		return f
	}
	c := r.classOf(values...)
	switch {
	case c == ofCredential && r.lacks(v) && test != "type":
		return bdd.Of(test == "" && !isError(v))
	case c == ofUnknown && test == "" && v.Kind != flow.Field && hasKind(v, summary.String, summary.Pointer, summary.Slice, summary.Signature):
		return bdd.False // what a library makes, as a random token or a client
	case c == ofSetting && test != "" && (test != "==" || key.other != nil):
		c = ofUnknown
	}
	return r.atom(key, func() *atom {
		a := &atom{class: c, subject: v, step: r.step}
		if c == ofSetting && test != "" {
			a.constant = other
		} else if test == "==" && other.Kind == flow.String {
			a.equals = other.Text
		}
		return a
	})
}

func (r *reader) operation(v *flow.Value) bdd.Formula {
	switch v.Op {
	case token.NOT:
		return r.zero(v.Args[0])
	case token.EQL:
		return r.equal(v.Args[0], v.Args[1])
	case token.LSS:
		return r.less(v.Args[0], v.Args[1])
	case token.GTR:
		return r.less(v.Args[1], v.Args[0])
	case token.LEQ:
		return r.Not(r.less(v.Args[1], v.Args[0]))
	case token.GEQ:
		return r.Not(r.less(v.Args[0], v.Args[1]))
	case token.AND:
		if isCredential(v) {
			return r.And(r.truth(v.Args[0]), r.truth(v.Args[1])) // of constant-time comparisons
		}
	case token.OR:
		if isCredential(v) {
			return r.Or(r.truth(v.Args[0]), r.truth(v.Args[1]))
		}
	}
	return r.Not(r.leaf(v, nil, ""))
}

// longPath is a length that only a limit on paths is compared with.
const longPath = 200

// less returns when a < b. It knows only that an empty thing is shorter than any other.
func (r *reader) less(a, b *flow.Value) bdd.Formula {
	if len(r.Paths) > 0 {
		a, b = r.pathLength(a), r.pathLength(b)
	}
	switch {
	case a.Kind == flow.Length && isPath(a.Args[0]) && b.Kind == flow.Int && b.Int > longPath:
		return bdd.True
	case b.Kind == flow.Length && isPath(b.Args[0]) && a.Kind == flow.Int && a.Int > longPath:
		return bdd.False
	case isLength(a) && b.Kind == flow.Int && b.Int > 0:
		return r.Or(r.zero(a), r.And(bdd.Of(b.Int > 1), r.leaf(a, b, "<")))
	case isLength(b) && a.Kind == flow.Int && a.Int >= 0:
		return r.And(r.truth(b), r.Or(bdd.Of(a.Int == 0), r.leaf(b, a, ">")))
	case a.Scalar() && b.Scalar():
		return bdd.Of(a.Int < b.Int)
	case a.Scalar():
		return r.leaf(b, a, ">")
	}
	return r.leaf(a, b, "<")
}

func (r *reader) equal(a, b *flow.Value) bdd.Formula {
	if b.Kind == flow.Zero {
		return r.zero(a)
	}
	return r.over(a, func(a *flow.Value) bdd.Formula {
		return r.over(b, func(b *flow.Value) bdd.Formula { return r.equalLeaves(a, b) })
	})
}

func (r *reader) equalLeaves(a, b *flow.Value) bdd.Formula {
	if isLength(a) && b.Kind == flow.Int && b.Int != 0 && a.Scalar() {
		return r.And(r.truth(a), r.leaf(a, b, "=="))
	}
	if a.Scalar() && !b.Scalar() || !b.Scalar() && !isCredential(a) && b.Has(flow.FromRequest|flow.FromCredential) && !isPath(a) {
		a, b = b, a
	}
	switch {
	case b.Kind == flow.Zero:
		return r.zero(a)
	case a.Kind == flow.Box || b.Kind == flow.Box:
		return r.equal(a.Unbox(), b.Unbox())
	case b.Scalar() && b.Text == "" && b.Int == 0:
		return r.zero(a)
	case a.Scalar():
		return bdd.Of(a.Text == b.Text && a.Int == b.Int)
	case a == b:
		return bdd.True
	case b.Kind == flow.Bool || b.Kind == flow.Int && b.Int == 1 && isComparison(a):
		return r.truth(a)
	case isPath(a):
		return r.pathTest(Exact, a, b)
	case isMethod(a) && b.Kind == flow.String:
		return bdd.Of(b.Text == r.Method)
	case isError(a) && isError(b):
		return r.is(a, b)
	case isCredential(a):
		return r.matches(a, b)
	}
	if call := a.From(); call != nil && b.Scalar() && (call.ID == "strings.ToLower" || call.ID == "strings.TrimSpace") {
		return r.equal(call.Arg(0), b)
	}
	return r.leaf(a, b, "==")
}

// is returns when an error is, or wraps, a sentinel.
func (r *reader) is(err, target *flow.Value) bdd.Formula {
	return r.over(err, func(err *flow.Value) bdd.Formula {
		for err.Kind == flow.Cast {
			err = err.Args[0]
		}
		plain := func(v *flow.Value) bool { return v.From() != nil && v.From().ID == "errors.New" }
		switch {
		case err == target || err.Kind == flow.Global && err.Text == target.Text:
			return bdd.True
		case plain(err) || plain(target) && err.Kind == flow.Result && err.Call.ID != "fmt.Errorf":
			return bdd.False
		}
		key := atomKey{subject: err, test: "is " + target.Text}
		if target.Kind != flow.Global {
			key.other = target
		}
		return r.And(r.truth(err), r.atom(key, func() *atom { return &atom{class: ofRequest, subject: err, step: r.step} }))
	})
}

// predicate returns when a library function that compares its arguments says yes.
func (r *reader) predicate(v *flow.Value) (bdd.Formula, bool) {
	call := v.Call
	a, b := call.Arg(0), call.Arg(1)
	switch match, isText := textTests[call.ID]; {
	case isComparison(v) || call.ID == "strings.EqualFold":
		return r.equal(a, b), true
	case call.ID == "errors.Is":
		return r.is(a, b), true
	case isError(v) && strings.HasSuffix(call.Pkg, "errors") && call.Name != "Unwrap":
		if first := call.Arg(0); isError(first) || first.Kind == flow.Choice || first.Kind == flow.Zero {
			return r.truth(first), true // it wraps
		}
		return bdd.True, true
	case isText && hasKind(v, summary.Bool) && isPath(a):
		return r.over(b, func(b *flow.Value) bdd.Formula { return r.pathTest(match, a, b) }), true
	case call.ID == "regexp.Regexp.MatchString" && isPath(a):
		return r.over(call.Receiver(), func(re *flow.Value) bdd.Formula {
			if compile := re.From(); compile != nil && compile.Pkg == "regexp" {
				re = compile.Arg(0)
			}
			return r.pathTest(Regexp, a, re)
		}), true
	}
	return bdd.False, false
}
