package guard

import (
	"go/token"
	"slices"

	"github.com/mcplint/mcplint/internal/discover/guard/bdd"
	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/knowledge/names"
	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/summary"
)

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

// joinsComparisons reports whether v is made of constant-time comparisons with & and |.
func joinsComparisons(v *flow.Value) bool {
	isBit := func(v *flow.Value) bool { return isComparison(v) || joinsComparisons(v) }
	return v.Kind == flow.Operation && (v.Op == token.AND || v.Op == token.OR) && slices.ContainsFunc(v.Args, isBit)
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
	case isPosition(a) && r.lacks(a) && b.Scalar():
		return bdd.Of(-1 < b.Int)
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
	case b.Kind == flow.Bool || b.Kind == flow.Int && b.Int == 1 && (isComparison(a) || joinsComparisons(a)):
		return r.truth(a)
	case isPosition(a) && r.lacks(a) && b.Scalar():
		return bdd.Of(b.Int == -1)
	case isPath(a):
		return r.pathTest(model.Exact, a, b)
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

// predicate returns when a library function that compares its arguments says yes.
func (r *reader) predicate(v *flow.Value) (bdd.Formula, bool) {
	call := v.Call
	a, b := call.Arg(0), call.Arg(1)
	switch match, isText := textTests[call.ID]; {
	case isComparison(v) || call.ID == "strings.EqualFold":
		return r.equal(a, b), true
	case call.ID == "strings.Compare" || call.ID == "bytes.Compare":
		return r.Not(r.equal(a, b)), true
	case call.ID == "slices.Contains" && isCredential(b) && isSplit(a):
		return r.matches(b, a.From().Arg(0)), true // splitting an empty text gives one empty element
	case call.ID == "errors.Is":
		return r.is(a, b), true
	case call.ID == "errors.As" && b.Kind == flow.Box && isOfType(a, b.Type.Elem()):
		return r.truth(a), true
	case call.ID == "errors.Join":
		return r.Not(r.allZero(call.Items(a))), true
	case isError(v) && names.ErrorPackage.In(call.Pkg) && call.Name != "Unwrap":
		if first := call.Arg(0); isError(first) || first.Kind == flow.Choice || first.Kind == flow.Zero {
			return r.truth(first), true // it wraps
		}
		return bdd.True, true
	case isText && hasKind(v, summary.Bool) && isPath(a):
		return r.over(b, func(b *flow.Value) bdd.Formula { return r.pathTest(match, a, b) }), true
	case isText && hasKind(v, summary.Bool) && isCredential(b) && !isCredential(a):
		return r.isPartOf(b, v), true
	case isText && hasKind(v, summary.Bool) && isCredential(a) && r.isSecret(b):
		return r.over(b, func(b *flow.Value) bdd.Formula { return r.matches(a, b) }), true
	case call.ID == "regexp.Regexp.MatchString" && isPath(a):
		return r.over(call.Receiver(), func(re *flow.Value) bdd.Formula {
			if compile := re.From(); compile != nil && compile.Pkg == "regexp" {
				re = compile.Arg(0)
			}
			return r.pathTest(model.Regexp, a, re)
		}), true
	}
	return bdd.False, false
}
