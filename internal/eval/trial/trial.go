// Package trial works out what becomes of one text, given for one argument of a handler.
//
// It computes the values of a trace by calling the standard library's own functions. Whatever else
// they need, such as a folder from the settings, gets a stand-in. A [Trial] can also steer a second run of
// the handler, in which loops over the text and branches on it are followed as they would really go.
package trial

import (
	"cmp"
	"go/token"
	"reflect"
	"slices"

	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/summary"
)

// A Subject is the argument that is tried.
type Subject interface {
	// Is reports whether v is that argument.
	Is(v *flow.Value) bool
	// Reaches reports whether v, as read at a point, is computed from it.
	Reaches(at flow.Site, v *flow.Value) bool
	// Setting returns what a value of the server's is to be in the trial, or nil.
	Setting(v *flow.Value) *flow.Value
	// IsSpent counts some looks at values, and reports whether there have been too many.
	IsSpent(looks int) bool
	// Substitute returns the function that does what a library's does, or the zero Value.
	Substitute(c *flow.Call) reflect.Value
}

// A Trial is one text for a subject.
type Trial struct {
	subject Subject
	text    string
	standIn func(*flow.Value) string
	// World tells which conditions hold for the text.
	World *flow.World

	at       flow.Site     // as of which memory is read
	machine  *flow.Machine // while it steers a run
	outcomes map[*flow.Value]outcome
}

// Given stands in for the caller's other arguments.
const Given = "given"

// New returns the trial of a text, with a stand-in for the server's own texts that are not known. If configured
// is set, it takes it that those are not empty, and that switches are as they are by default.
func New(subject Subject, text string, standIn func(*flow.Value) string, configured bool) *Trial {
	t := &Trial{subject: subject, text: text, standIn: standIn, outcomes: map[*flow.Value]outcome{}}
	t.World = &flow.World{Firm: configured, Suppose: func(_ *flow.World, v *flow.Value) *flow.Value {
		if chosen := t.subject.Setting(v); chosen != nil {
			return chosen
		} else if t.subject.Reaches(t.at, v) && !v.NonNil {
			return t.constant(v)
		} else if configured {
			return t.configuration(v)
		}
		return nil
	}}
	return t
}

// Afresh makes t forget the values that it has computed, since another point may have other alternatives. It returns t.
func (t *Trial) Afresh() *Trial {
	clear(t.outcomes)
	return t
}

// Given returns the same trial for a server on which a condition holds.
func (t *Trial) Given(cond *flow.Cond) *Trial {
	other := New(t.subject, t.text, t.standIn, t.World.Firm)
	other.World.Given = cond
	return other
}

// Holds tells whether a run that has come to one condition gets to a point.
func (t *Trial) Holds(from *flow.Cond, at flow.Site) flow.Answer {
	t.at = at
	return t.World.HoldsBelow(at.Cond, from)
}

// Texts returns the strings that v may be at a point. If it cannot tell, it returns the value at which it got stuck.
func (t *Trial) Texts(at flow.Site, v *flow.Value) (texts []string, stuck *flow.Value) {
	t.at = at
	found := t.of(v)
	for _, value := range found.values {
		texts = append(texts, textsOf(value)...)
	}
	return texts, found.stuck
}

// Steer has m run body with the text in place of the subject.
func (t *Trial) Steer(m *flow.Machine, body func()) {
	t.machine = m
	defer func() { t.machine = nil }()
	m.Try(func(v *flow.Value) *flow.Value {
		t.at = m.Here()
		isComputed := v.Symbolic() || v.Kind == flow.Concat
		// Another argument's pieces get stand-ins, or the loop over them would seem able to return anything.
		isPieces := v.Kind == flow.Result && v.Call.CutsText()
		if isPieces || isComputed && !v.NonNil && !isOpen(v) && t.subject.Reaches(t.at, v) {
			return cmp.Or(t.constant(v), v)
		}
		return v
	}, body)
}

// isOpen reports whether v is an interface that the code has yet to look into.
func isOpen(v *flow.Value) bool {
	return v.Type != nil && v.Type.Kind == summary.Interface && !v.Type.Is("error")
}

// constant returns what v is as the evaluator holds it, or nil if it is not one thing that the evaluator can hold.
func (t *Trial) constant(v *flow.Value) *flow.Value {
	// Where a text may be the subject's or a default, the trial is of the first.
	comparesText := v.Op == token.EQL && v.Args[1].Kind == flow.String
	if v.Kind == flow.Operation && slices.ContainsFunc(v.Args, isChoice) && !comparesText {
		return nil // the world weighs each alternative
	}
	found := t.of(v)
	if found.stuck != nil || len(found.values) == 0 {
		return nil
	}
	alts := make([]flow.Alt, len(found.values))
	for i, value := range found.values {
		if alts[i] = (flow.Alt{Value: held(value, v), When: t.at.Cond}); alts[i].Value == nil {
			return nil
		}
	}
	return flow.Choose(alts...)
}

func isChoice(v *flow.Value) bool {
	return v.Kind == flow.Choice || v.Kind == flow.Operation && slices.ContainsFunc(v.Args, isChoice)
}

// configuration returns what a value that has nothing to do with the caller is on a server that has been set up, or nil.
func (t *Trial) configuration(v *flow.Value) *flow.Value {
	if v.Has(flow.FromInput | flow.FromTrial) {
		return nil
	}
	switch {
	case v.Kind == flow.Setting && v.Type != nil && v.Type.Kind == summary.Bool:
		return v.Args[0]
	case v.Kind == flow.Length && v.Args[0].Symbolic() && isOfServer(v.Args[0]):
		return &flow.Value{Kind: flow.Int, Int: 1}
	case v.Op == token.EQL && isText(v.Args[0]) && v.Args[0].Symbolic() && isOfServer(v.Args[0]) && v.Args[1].Scalar() && v.Args[1].Text == "":
		return flow.NewBool(false)
	case v.Kind == flow.Result && (v.Call.Name == "HasSuffix" || v.Call.Name == "IsAbs") && v.Call.Pure():
		return t.constant(v)
	}
	return nil
}

// isOfServer reports whether v is a setting or a field, rather than the answer to some call.
func isOfServer(v *flow.Value) bool {
	return v.Kind == flow.Setting || v.Kind == flow.Field || v.Kind == flow.Unknown
}

func isText(v *flow.Value) bool { return v.Type != nil && v.Type.Kind == summary.String }
