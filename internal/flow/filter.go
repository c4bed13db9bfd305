package flow

import (
	"regexp"
	"slices"

	"github.com/mcplint/mcplint/internal/summary"
)

// A filter is a function such as a sanitiser or an escaper: it takes many steps
// to turn unknown text into other unknown text, and does nothing else. Once a
// function has been seen to be one, its result is just derived from its arguments.

const filterSteps = 100

// filters reports whether a call gives unknown text to a function from text to text.
func filters(fn *summary.Func, args []*Value, watched Label) bool {
	sig := fn.Signature()
	isText := func(member summary.Member) bool { return sig.TypeOf(member).Kind == summary.String }
	if fn.FreeVars > 0 || len(fn.Params) != len(sig.Members) || len(sig.Results) == 0 || !isText(sig.Results[0]) {
		return false
	}
	for i, member := range sig.Members {
		// What a guard does with a request is always of interest.
		if i >= len(args) || sig.TypeOf(member).Kind > summary.String || isText(member) && args[i].Scalar() || args[i].Has(watched&FromRequest) {
			return false
		}
	}
	return true
}

var word = regexp.MustCompile(`\pL{4}`)

// wordless reports whether v has no text of its own, other than what it got from args.
func wordless(v *Value, args []*Value) bool {
	seen := map[*Value]bool{}
	var hasWord func(*Value) bool
	hasWord = func(v *Value) bool {
		if seen[v] || slices.Contains(args, v) {
			return false
		}
		seen[v] = true
		return v.Kind == String && word.MatchString(v.Text) || v.Kind == Setting ||
			v.Kind == Concat && slices.ContainsFunc(v.Args, hasWord) ||
			slices.ContainsFunc(v.Alts, func(alt Alt) bool { return hasWord(alt.Value) })
	}
	return !hasWord(v.Nth(0))
}
