package guard

import (
	"slices"

	"github.com/mcplint/mcplint/internal/discover/guard/bdd"
	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/model"
)

// partialMatches returns where a stranger gets in because the credential is looked for within the secret.
func (l *logic) partialMatches() []Lapse {
	arrives := l.forger.arrives()
	for _, i := range l.dependsOn(arrives, ofCredential) {
		if a := l.atoms[i]; a.partial && l.opens(i, true, arrives, l.Not(arrives)) {
			return []Lapse{{Kind: model.PartOfSecret, Cause: Cause{Site: a.site()}}}
		}
	}
	return nil
}

// forgeries tells why a guard that refuses a caller with no credential takes one that is made up.
// If that rests on a test that is not understood, and so may be a verification, doubt names it.
func (l *logic) forgeries() (lapses []Lapse, doubt string) {
	arrives := l.forger.arrives()
	if l.forger.handsOn(arrives) {
		return nil, ""
	}
	isUnread := func(i int) bool { return l.atoms[i].class == ofCredential && !l.atoms[i].isAboutShape() }
	if sure := l.Not(l.Exists(l.Not(arrives), isUnread)); sure == bdd.False {
		if i := slices.IndexFunc(l.Support(arrives), isUnread); i >= 0 {
			doubt = "it cannot be told whether " + l.atoms[l.Support(arrives)[i]].subject.Describe(0) + " verifies the credential"
		}
		return nil, doubt
	}
	if a := l.shortcut(arrives); a != nil {
		return []Lapse{{Kind: model.AnyToken, Cause: Cause{Site: a.site()}}}, ""
	}
	asked, failed := l.forgersTests(arrives)
	if failed == nil {
		return []Lapse{{Kind: model.AnyToken, Cause: Cause{Site: l.acceptedAt(asked)}}}, ""
	}
	if lapses := l.strangersAsViewer(); lapses != nil {
		return lapses, ""
	}
	return []Lapse{{Kind: model.CarriesOn, Cause: Cause{Site: failed.Site()}}}, ""
}

// shortcut returns a test of a credential's shape that spares it the verification that others get, or nil.
func (l *logic) shortcut(arrives bdd.Formula) *atom {
	member := l.member.arrives()
	for _, i := range slices.Backward(l.dependsOn(arrives, ofCredential)) {
		for _, value := range []bool{true, false} {
			given := map[int]bool{i: value}
			if l.Given(arrives, given) == bdd.False && l.Given(member, given) != bdd.False {
				return l.atoms[i]
			}
		}
	}
	return nil
}

// forgersTests returns the last test of the credential on a forger's way in, and the last that it fails there. Either may be nil.
func (l *logic) forgersTests(arrives bdd.Formula) (asked, failed *flow.Cond) {
	for _, run := range l.Runs {
		for _, test := range run.Tests {
			if !l.precedes(test) || !isCredential(test.Test) || len(l.asks(test)) == 0 || !l.Meet(arrives, l.forger.holds(test.Parent)) {
				continue
			}
			if asked = test; l.failsForgers(test) {
				failed = test
			}
		}
	}
	return asked, failed
}

// precedes reports whether a test is of own code that starts before the arrival.
func (l *logic) precedes(test *flow.Cond) bool {
	return test.Instr != nil && (l.Call != nil || test.Frame.Site.Time <= l.end.Time)
}

// failsForgers reports whether a branch depends on something that only a genuine credential passes.
func (l *logic) failsForgers(test *flow.Cond) bool {
	return slices.ContainsFunc(l.asks(test), func(i int) bool { return l.atoms[i].matches || l.forger.lacks(l.atoms[i].subject) })
}

// asks returns the atoms about the credential that a branch depends on, other than of claims that a library has accepted.
func (l *logic) asks(test *flow.Cond) []int {
	return slices.DeleteFunc(l.dependsOn(l.member.takes(test), ofCredential), func(i int) bool {
		root := rootOf(l.atoms[i].subject)
		return root.Kind == flow.Unknown && len(root.Args) == 0 && root.Has(flow.FromLibrary)
	})
}

// acceptedAt returns the place of the last test of a credential or, if there is none, the function that is given it.
func (l *logic) acceptedAt(asked *flow.Cond) flow.Site {
	if asked != nil {
		return asked.Site()
	}
	for _, run := range l.Runs {
		for _, f := range run.Frames {
			if !f.Func.Wrapper && slices.ContainsFunc(f.Args, isCredential) {
				return flow.Site{Frame: f, Cond: f.Site.Cond}
			}
		}
	}
	return flow.Site{}
}

// handsOn reports whether the caller's credential is kept in the request's context, for another service to judge.
func (r *reader) handsOn(arrives bdd.Formula) bool {
	return slices.ContainsFunc(r.Stores, func(store Store) bool {
		kept := false
		store.Walk(store.Value, func(v *flow.Value) bool {
			call := v.From()
			kept = kept || call != nil && isCredential(v) && !slices.ContainsFunc(call.Args, isCredential)
			return !kept && (call == nil || !v.Has(flow.FromLibrary) || !canFail(call))
		})
		return kept && r.Meet(arrives, r.holds(store.Cond))
	})
}

// canFail tells a call that looks a credential up from one that only wraps it, as in a client.
func canFail(c *flow.Call) bool {
	return c.Sig != nil && len(c.Sig.Results) > 0 && c.Sig.TypeOf(c.Sig.Results[len(c.Sig.Results)-1]).ID == "error"
}

// isAboutShape reports whether a caller can pass a test of its credential knowing no secret.
func (a *atom) isAboutShape() bool {
	return isCallersOwn(a.subject, 0) && (a.other == nil || isCallersOwn(a.other, 0))
}

// shapers are the packages whose functions only take a credential apart, or look at its form.
var shapers = []string{"strings", "bytes", "strconv", "regexp", "unicode", "unicode/utf8", "encoding/base64", "encoding/hex"}

// isCallersOwn reports whether v is computed from the request and constants alone.
func isCallersOwn(v *flow.Value, depth int) bool {
	const maxDepth = 12
	all := func(operands []*flow.Value) bool {
		return depth < maxDepth && !slices.ContainsFunc(operands, func(v *flow.Value) bool { return !isCallersOwn(v, depth+1) })
	}
	if isParsedToken(v) {
		return isForgeable(v)
	}
	switch v.Kind {
	case flow.Result:
		isSource := isCredential(v) && !v.Has(flow.FromLibrary) && !slices.ContainsFunc(v.Call.Args, isCredential)
		return isSource || slices.Contains(shapers, v.Call.Pkg) && all(v.Call.Args)
	case flow.Unknown:
		return len(v.Args) == 0 && v.Has(flow.FromRequest) && !v.Has(flow.FromLibrary) || v.Text == flow.Substring && all(v.Args[:1])
	case flow.Element:
		return v.Args[0].From() != nil && v.Args[0].From().Pkg == "strings" && all(v.Args) // a byte may be compared with a secret's
	case flow.Choice:
		return all(v.Leaves())
	case flow.Field, flow.Length, flow.Cast, flow.Box, flow.Concat:
		return all(v.Args)
	}
	return v.Scalar()
}
