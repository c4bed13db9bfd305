package token

import (
	"regexp"
	"slices"

	"github.com/mcplint/mcplint/internal/eval/flow"
)

var mask = regexp.MustCompile(`(?i)(^|[^a-z])(redacted|masked|hidden)\W*$|\*{3,}$`)

// isMasked reports whether own code writes a mask over an item of a list when that holds the token.
func (t *Tracker) isMasked(at flow.Site, item flow.Item) bool {
	if !item.Value.Has(t.holders) {
		return false
	}
	return slices.ContainsFunc(item.Value.Unbox().Options(at.Cond), func(alt flow.Alt) bool {
		if !isMask(alt.Value) {
			return false
		}
		branch := branchOf(alt.When)
		if branch == nil || !item.Many && branch.Test.Has(t.holders) {
			return true // where the mask goes is not known, or the token itself decides
		}
		answer := t.masksToken(branch.Frame)
		return answer == flow.Yes || answer == flow.Maybe && item.Many
	})
}

func isMask(v *flow.Value) bool {
	v = v.Unbox()
	if v.Kind == flow.Concat {
		v = v.Args[len(v.Args)-1]
	}
	return v.Kind == flow.String && mask.MatchString(v.Text)
}

// branchOf returns the last branch of own code on the way to a condition, or nil.
func branchOf(c *flow.Cond) *flow.Cond {
	for c.Frame == nil && c.Parent != nil {
		if c.Holds && c.Test.Kind == flow.Reached {
			c = c.Test.Alts[0].When
		} else {
			c = c.Parent
		}
	}
	if c.Frame == nil {
		return nil
	}
	return c
}

// masksToken tells whether a function masks the token in a list that it was given. The evaluator loses the order
// of a list whose length it does not know, so this calls the function again with just the token and the item before that.
func (t *Tracker) masksToken(f *flow.Frame) flow.Answer {
	if t.retrying || f.Func.FreeVars > 0 {
		return flow.Maybe
	}
	t.retrying = true
	defer func() { t.retrying = false }()
	answer, machine := flow.Maybe, t.model.Machine
	for i, arg := range f.Args {
		items := f.Site.Items(arg)
		for j, item := range items {
			if _, holds := t.carried(f.Site, item.Value); !holds || item.Many {
				continue
			}
			var end flow.Site
			var shown *flow.Value
			machine.Serve(f.Site.Cond, func() {
				args := slices.Clone(f.Args)
				args[i] = flow.NewList(items[max(j-1, 0)].Value, item.Value)
				if shown, end = machine.Call(machine.FuncValue(f.Func), args...), machine.Here(); len(f.Func.Signature().Results) == 0 {
					shown = args[i]
				}
			})
			if _, holds := t.carried(end, shown); holds {
				return flow.No
			}
			answer = flow.Yes
		}
	}
	return answer
}
