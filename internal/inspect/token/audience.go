package token

import (
	gotoken "go/token"
	"reflect"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/discover/guard"
	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/inspect/provenance"
	"github.com/mcplint/mcplint/internal/knowledge/names"
	"github.com/mcplint/mcplint/internal/summary"
)

// unchecked tells with which settings a request gets through although nothing
// has compared the audience of its token. It returns nil if none does.
func (s *Scene) unchecked(use *Use) *guard.Evasion {
	checks := slices.Clone(use.Audience)
	for _, other := range s.Uses() {
		if other == use {
			continue
		}
		// Of two tries, as with an old and a new key, the one that fails has compared nothing.
		for _, check := range under(other.Cond, other.Audience) {
			check.Unset = slices.Concat(check.Unset, errorsOf(use.Call), errorsOf(other.Call))
			checks = append(checks, check)
		}
	}
	for _, c := range s.Run.Calls {
		if entry := entryOf(c); entry != nil && entry.does == validates {
			checks = append(checks, under(c.Cond, entry.terms(c).audience)...)
		} else if s.judgesClaims(c) {
			return nil
		}
	}
	// The evaluator runs a loop once, and does not know what a library makes of a callback's answer.
	decides := s.decides(use.Call)
	for _, test := range s.Run.Tests {
		site := flow.Site{Frame: test.Frame}
		inCallback := site.Inside(func(f *flow.Frame) bool { return f.How == flow.CalledBack }) != nil
		if s.comparesAudience(test.Test) && (inCallback || !decides || readsElement(test.Test)) {
			checks = append(checks, guard.Check{When: []*flow.Cond{test.Parent}})
		}
	}
	evasion := guard.Evade(s.question(), use.Cond, checks, s.isAudienceTest)
	if evasion != nil && s.Tool == nil && s.ToolsCompareAudience() {
		return nil
	}
	return evasion
}

// errorsOf returns the error that a call returns, if it returns one.
func errorsOf(c *flow.Call) []*flow.Value {
	if c.Sig == nil || len(c.Sig.Results) == 0 {
		return nil
	}
	if last := c.Result.Nth(len(c.Sig.Results) - 1); last.Type.Is("error") {
		return []*flow.Value{last}
	}
	return nil
}

// noteComparison counts the scene of a tool.
func (s *Scene) noteComparison() {
	s.anyTool = true
	s.anyToolTrusts = s.anyToolTrusts || !slices.ContainsFunc(s.Run.Tests, func(test *flow.Cond) bool { return s.comparesAudience(test.Test) })
}

// ToolsCompareAudience reports whether every tool compares a token's audience, which settles any doubt of that.
func (t *Tracker) ToolsCompareAudience() bool { return t.anyTool && !t.anyToolTrusts }

// audienceChecks returns the times at which a library compares the audience of a token that a call has verified.
func (s *Scene) audienceChecks(use *Use) []int64 {
	var times []int64
	for _, c := range s.Run.Calls {
		if entry := entryOf(c); c.Time >= use.Time && entry != nil && entry.terms != nil && len(entry.terms(c).audience) > 0 && (c != use.Call || use.Off == "") {
			times = append(times, c.Time)
		}
	}
	return times
}

// checksAudience reports whether the scene compares the audience in plain sight.
func (s *Scene) checksAudience(use *Use) bool {
	return len(s.audienceChecks(use)) > 0 || slices.ContainsFunc(s.Run.Tests, func(test *flow.Cond) bool { return s.comparesAudience(test.Test) })
}

// isChecked reports whether the audience of a token has been compared by the time that a point is reached.
func (s *Scene) isChecked(use *Use, at flow.Site) bool {
	if slices.ContainsFunc(s.audienceChecks(use), func(time int64) bool { return time < at.Time }) {
		return true
	}
	// A branch has no time. It is still to come if it lies below the point's condition, in a function that has not returned.
	return slices.ContainsFunc(s.Run.Tests, func(test *flow.Cond) bool {
		if !s.comparesAudience(test.Test) {
			return false
		}
		return test.Frame != nil && test.Frame.End < at.Time || flow.Common(at.Cond, test.Parent) != at.Cond
	})
}

// judgesClaims reports whether the claims as a whole go to a library that decides on
// them, as a policy engine does. Its rules may well name the audience.
func (s *Scene) judgesClaims(c *flow.Call) bool {
	if !isForeign(c) && c.ID != "" || isLibrary(c) || s.Library.Logs(c) || s.model.SDKOf(c.Pkg) != nil || c.Recv == "Context" || s.routes.IsRouter(c.Pkg) {
		return false
	}
	return slices.ContainsFunc(c.Params(), func(arg *flow.Value) bool {
		found := false
		c.Walk(arg, func(v *flow.Value) bool {
			isClaims := v.Type != nil && (hasKind(v.Type, summary.Map) || names.Claims.In(v.Type.Deref().Name))
			found = found || isClaims && v.Symbolic() && v.Has(flow.FromCredential)
			return !found && !v.Symbolic() && v.Kind != flow.Func
		})
		return found
	}) && slices.ContainsFunc(s.Run.Tests, func(test *flow.Cond) bool { return s.derives(test.Test, c) })
}

func (s *Scene) isAudienceTest(test guard.Test) bool {
	if test.Compares {
		return s.holdsAudience(test.Subject) || test.Other != nil && s.holdsAudience(test.Other)
	}
	return s.comparesAudience(test.Subject)
}

// comparesAudience reports whether a test compares a token's audience with something. That it has one is not enough.
func (s *Scene) comparesAudience(test *flow.Value) bool {
	switch test = test.Unbox(); test.Kind {
	case flow.Choice:
		return slices.ContainsFunc(test.Leaves(), s.comparesAudience)
	case flow.Operation:
		if slices.ContainsFunc(test.Args, s.comparesAudience) {
			return true
		}
		isBlank := func(v *flow.Value) bool { return v.Unbox().Scalar() && v.Unbox().Text == "" }
		return test.Op == gotoken.EQL && !slices.ContainsFunc(test.Args, isBlank) && slices.ContainsFunc(test.Args, s.holdsAudience)
	case flow.HasKey, flow.Element, flow.Unknown:
		return len(test.Args) == 2 && test.Args[0].Kind != flow.Result && s.holdsAudience(test.Args[1])
	case flow.Result:
		c := test.Call
		if names.ChecksAudience.In(c.Name) && len(c.Params()) > 0 && c.Receiver().Has(flow.FromCredential) {
			return true // as VerifyAudience
		}
		answers := hasKind(test.Type, summary.Bool) && test.Int == 0 || hasKind(test.Type, summary.Int) || test.Type.Is("error") && isForeign(c) && entryOf(c) == nil
		return answers && len(c.Args) > 1 && !names.Audience.Is(c.Name) && slices.ContainsFunc(c.Args, s.holdsAudience)
	}
	return false
}

// holdsAudience reports whether v is a token's audience, or is made from that.
func (s *Scene) holdsAudience(v *flow.Value) bool {
	found := false
	s.end().Walk(v, func(v *flow.Value) bool {
		found = found || s.isAudience(v)
		switch v.Kind {
		case flow.Length, flow.HasType, flow.HasKey, flow.Func, flow.Field:
			return false
		case flow.Result:
			return !found && (v.Int < 0 && v.Call.Pkg == "encoding/json" || provenance.KeepsText.In(v.Call.ID) || v.Call.Pkg == "fmt")
		}
		return !found
	})
	return found || s.isFilledWithAudience(v)
}

// isFilledWithAudience reports whether v comes from a variable that a getter has filled in, as in Get("aud", &v).
func (s *Scene) isFilledWithAudience(v *flow.Value) bool {
	c := rootOf(v.Unbox()).From()
	return c != nil && isLibrary(c) && c.Name == "Get" && names.Audience.Is(c.Arg(0).Text)
}

func (s *Scene) isAudience(v *flow.Value) bool {
	if !v.Symbolic() || !v.Has(flow.FromCredential) && !s.isFetched(v) {
		return false
	}
	switch v.Kind {
	case flow.Field:
		return names.Audience.Is(v.Text) || s.isTaggedAudience(v.Args[0].Type, v.Text)
	case flow.Setting:
		return names.Audience.Is(v.Text)
	case flow.Element:
		return names.Audience.Is(v.Args[1].Unbox().Text) || chosenClaim(v) != flow.No
	case flow.Result:
		return v.Int == 0 && names.Audience.Is(v.Call.Name)
	}
	return false
}

// chosenClaim tells whether v is a claim that the settings name, and that is the audience by default.
func chosenClaim(v *flow.Value) flow.Answer {
	if v.Kind != flow.Element || !hasKind(v.Args[0].Type, summary.Map) {
		return flow.No
	}
	key := v.Args[1].Unbox()
	isSetting := func(v *flow.Value) bool { return v.Kind == flow.Setting || v.Kind == flow.Field }
	if !slices.ContainsFunc(key.Leaves(), isSetting) || key.Has(flow.FromCredential|flow.FromRequest) {
		return flow.No
	}
	if name := guard.Spell(key); len(name) == 1 && name[0] != "" && !strings.Contains(name[0], flow.Hole) {
		return flow.AnswerOf(names.Audience.Is(name[0]))
	}
	return flow.Maybe
}

// isFetched reports whether v is part of an answer that was decoded during a request.
func (s *Scene) isFetched(v *flow.Value) bool {
	root := rootOf(v)
	return root.Kind == flow.Result && root.Int < 0 && !s.model.Lasts(root.Call.Site)
}

func (s *Scene) isTaggedAudience(t *summary.Type, field string) bool {
	if declared := s.model.Machine.Declaration(t.Deref()); declared != nil {
		t = declared
	}
	return t != nil && slices.ContainsFunc(t.Members, func(m summary.Member) bool {
		name, _, _ := strings.Cut(reflect.StructTag(m.Tag).Get("json"), ",")
		return m.Name == field && name == "aud"
	})
}

// readsElement reports whether a test is of one element of a list, as in a loop.
func readsElement(test *flow.Value) bool {
	return test.Kind == flow.Element && test.Args[1].Kind != flow.String || test.Kind != flow.Result && slices.ContainsFunc(test.Args, readsElement) ||
		test.Kind == flow.Choice && slices.ContainsFunc(test.Leaves(), readsElement)
}
