package guard

import (
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/discover/guard/bdd"
	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/knowledge/names"
	"github.com/mcplint/mcplint/internal/summary"
)

// is returns when an error is, or wraps, a sentinel.
func (r *reader) is(err, target *flow.Value) bdd.Formula {
	return r.over(err, func(err *flow.Value) bdd.Formula {
		if err.Kind == flow.Cast {
			return r.is(err.Args[0], target)
		}
		plain := func(v *flow.Value) bool { return v.From() != nil && v.From().ID == "errors.New" }
		inner, wraps := wrappedIn(err)
		switch {
		case err == target || err.Kind == flow.Global && err.Text == target.Text:
			return bdd.True
		case wraps:
			f := bdd.False
			for _, one := range inner {
				f = r.Or(f, r.is(one, target))
			}
			return f
		case plain(err) || plain(target) && err.Kind == flow.Result || err.Kind == flow.Global && (plain(target) || target.Kind == flow.Global):
			return bdd.False
		case target.Text == "net/http.ErrNoCookie" && err.From() != nil && err.From().Name == "Cookie":
			return r.truth(err) // it has no other
		}
		key := atomKey{subject: err, test: "is " + target.Text}
		if target.Kind != flow.Global {
			key.other = target
		}
		return r.And(r.truth(err), r.atom(key, func() *atom {
			return &atom{class: ofRequest, subject: err, step: r.step, sortsFailure: err.Kind == flow.Result && isCredential(err)}
		}))
	})
}

// wrappedIn returns the errors that errors.Is finds within err, if that is made by a function that is known to wrap.
func wrappedIn(err *flow.Value) (inner []*flow.Value, known bool) {
	call := err.From()
	if call == nil || call.ID != "fmt.Errorf" && !names.ErrorPackage.In(call.Pkg) {
		return nil, false
	}
	if format, ok := call.Arg(0).Str(); ok && call.ID == "fmt.Errorf" && !strings.Contains(format, "%w") {
		return nil, true
	}
	for _, arg := range call.Args {
		if holdsError(arg) {
			inner = append(inner, arg)
		}
		for _, item := range call.Items(arg) {
			if arg.Kind == flow.List && holdsError(item.Value) {
				inner = append(inner, item.Value)
			}
		}
	}
	return inner, true
}

// allZero returns when each of the items is nil, or is not there.
func (r *reader) allZero(items []flow.Item) bdd.Formula {
	f := bdd.True
	for _, item := range items {
		f = r.Without(f, r.And(r.below(item.When, r.step), r.truth(item.Value)))
	}
	return f
}

// isOfType reports whether an error is of a type whenever it is not nil.
func isOfType(err *flow.Value, t *summary.Type) bool {
	switch err.Kind {
	case flow.Choice:
		return !slices.ContainsFunc(err.Alts, func(alt flow.Alt) bool { return !isOfType(alt.Value, t) })
	case flow.Cast:
		return isOfType(err.Args[0], t)
	}
	return err.Kind == flow.Zero || err.Kind == flow.Box && t != nil && err.Type.ID == t.ID
}

func holdsError(v *flow.Value) bool { return slices.ContainsFunc(v.Leaves(), isError) }

// sortsFailure reports whether a test tells one kind of error from another, as os.IsTimeout or a status code does.
func sortsFailure(v, other *flow.Value, test string) bool {
	asks := test == "" && hasKind(v, summary.Bool) && v.Int == 0 || test == "==" && other.Scalar()
	return asks && failureBehind(v) != nil
}

// failureBehind returns the error that v is computed from, or nil.
func failureBehind(v *flow.Value) *flow.Value {
	const maxDepth = 6
	for range maxDepth {
		operands := v.Args
		if v.Kind == flow.Result {
			operands = v.Call.Args
		}
		if len(operands) == 0 || !v.Symbolic() {
			break
		}
		if v = operands[0].Unbox(); holdsError(v) {
			return v
		}
	}
	return nil
}

// failsSo returns the formula for a test that [sortsFailure]. A stranger's credential may fail in any way.
func (r *reader) failsSo(key atomKey) bdd.Formula {
	err := failureBehind(key.subject)
	f := r.And(r.truth(err), r.atom(key, func() *atom {
		// Which kinds an error of the program's own is of is not left to chance.
		isOwn := slices.ContainsFunc(err.Leaves(), func(v *flow.Value) bool { return v.Kind != flow.Zero && (v.NonNil || !v.Has(flow.FromLibrary)) })
		return &atom{class: ofRequest, subject: key.subject, step: r.step, sortsFailure: !isOwn}
	}))
	if key.test == "" {
		return r.Not(f)
	}
	return f
}
