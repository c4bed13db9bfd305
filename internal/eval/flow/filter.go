package flow

import (
	"regexp"
	"slices"

	"github.com/mcplint/mcplint/internal/summary"
)

// A filter is a function such as a sanitiser or an escaper: it takes many steps to turn text into
// other text, has no words of its own, and can do nothing else. For unknown text it is not run.

const filterSize = 60 // instructions

var word = regexp.MustCompile(`\pL{4}`)

// isFilter goes by the code alone, so that it does not matter which call comes first.
func (m *Machine) isFilter(fn *summary.Func) bool {
	sig := fn.Signature()
	isData := func(member summary.Member) bool { return sig.TypeOf(member).Kind <= summary.String }
	if fn.FreeVars > 0 || len(fn.Params) != len(sig.Members) || len(sig.Results) != 1 || sig.TypeOf(sig.Results[0]).Kind != summary.String {
		return false
	}
	hasOwnText := func(c summary.Const) bool { return c.Kind == summary.ConstGlobal || word.MatchString(c.Text) }
	callsOwn := func(c *summary.Callee) bool { return m.Own(c.Pkg) }
	if len(fn.Code) < filterSize || slices.ContainsFunc(sig.Members, func(member summary.Member) bool { return !isData(member) }) {
		return false
	}
	return !slices.ContainsFunc(fn.Consts, hasOwnText) && !fn.Names(callsOwn) && m.isIdle(fn)
}

// filters reports whether a call gives a filter nothing but unknown text. What becomes of a watched request is always of interest.
func (m *Machine) filters(req *pendingCall) bool {
	if !req.sym.filter || m.config.Exhaustive {
		return false
	}
	telling := func(arg *Value) bool {
		isKnown := !arg.Symbolic() && arg.Kind != Int && arg.Kind != Bool
		return isKnown || arg.Kind == Setting || arg.Has(m.run.watched&FromRequest)
	}
	return !slices.ContainsFunc(req.args, telling) && slices.ContainsFunc(req.args, (*Value).Symbolic)
}
