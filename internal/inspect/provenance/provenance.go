// Package provenance answers one question of a trace: where did a value come
// from, through what, and what was checked on the way?
//
// [Sources] walks back from a use. A [Judge] tells at each [Step] whether the way goes on, so one walk
// serves a token, an argument, a viewer and a secret. [Checks] give the tests that let a run get to a point.
package provenance

import (
	"iter"

	"github.com/mcplint/mcplint/internal/eval/flow"
)

// A Link tells how the value of a step goes into that of the next.
type Link uint8

// The links.
const (
	Use         Link = iota // there is no next step
	Alternative             // the next value may be this one
	Part                    // of a text, or of a call's results
	Content                 // the next value holds it: in a field, an element or an entry
	Container               // the next value is a field or an element of it
	Key                     // of an entry that the next value is or has
	Operand                 // of the library call that gives the next value
	Input                   // of any other computation
	Captured                // by a function
	Test                    // it decides which alternative the next value is
)

// A Step is one value on the way from a source to a use.
type Step struct {
	// Item has the value and, for an alternative or an element, the condition under which it counts. A test has its branch.
	flow.Item
	At    flow.Site // as of which the value is read
	Link  Link
	Index int    // of an Operand, counting the receiver
	Name  string // of the field or entry that a Content is in
	Next  *Step  // towards the use
}

// Through yields the steps that come after s, up to the use.
func (s *Step) Through() iter.Seq[*Step] {
	return func(yield func(*Step) bool) {
		for next := s.Next; next != nil && yield(next); next = next.Next {
		}
	}
}

// A Verdict tells what to do at a step.
type Verdict uint8

// The verdicts.
const (
	Ignore      Verdict = iota
	Follow              // on to what the value is made of
	FollowTests         // and to the tests that choose among its alternatives
	Source              // it is what is looked for
)

// A Judge is asked about each value until it does not ignore that. It must not keep a step that it ignores.
type Judge func(*Step) Verdict

// FollowIf is the verdict that goes on only if a condition holds.
func FollowIf(holds bool) Verdict {
	if holds {
		return Follow
	}
	return Ignore
}

// Sources yields the sources of the value v at a point, depth first.
func Sources(at flow.Site, v *flow.Value, judge Judge) iter.Seq[*Step] {
	return func(yield func(*Step) bool) {
		s := search{judge: judge, yield: yield}
		s.visit(Step{Item: flow.Item{Value: v}, At: at})
	}
}

// First returns the first of the [Sources], or nil.
func First(at flow.Site, v *flow.Value, judge Judge) *Step {
	for source := range Sources(at, v, judge) {
		return source
	}
	return nil
}

// Derives reports whether the value v is in any way made of one that satisfies is.
func Derives(at flow.Site, v *flow.Value, is func(*flow.Value) bool) bool {
	return First(at, v, func(s *Step) Verdict {
		if is(s.Value) {
			return Source
		}
		return FollowIf(!s.Value.Type.Is("context.Context"))
	}) != nil
}

type search struct {
	judge   Judge
	yield   func(*Step) bool
	values  flow.Set[*flow.Value]
	objects flow.Set[*flow.Object] // each read of a struct makes a new value
	spare   *Step                  // most steps are ignored, and need no memory of their own
}

// visit reports whether the search goes on.
func (s *search) visit(next Step) bool {
	v := next.Value
	inMemory := v.Kind == flow.Pointer || v.Kind == flow.Struct
	if s.values.Has(v) || inMemory && s.objects.Has(v.Obj) {
		return true
	}
	if s.spare == nil {
		s.spare = new(Step)
	}
	step := s.spare
	*step = next
	verdict := s.judge(step)
	if verdict == Ignore {
		return true
	}
	s.spare = nil
	if s.values.Add(v); inMemory {
		s.objects.Add(v.Obj)
	}
	if verdict == Source {
		return s.yield(step)
	}
	return s.visitEarlier(step) && (verdict != FollowTests || s.visitTests(step))
}
